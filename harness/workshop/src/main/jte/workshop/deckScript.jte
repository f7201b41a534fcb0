@raw
<script>
const slides = [...document.querySelectorAll("section")];
const notes = document.querySelector("#notes");
const current = () => Math.min(Math.max(parseInt(location.hash.slice(1)) || 1, 1), slides.length);
const go = (number) => location.replace("#" + Math.min(Math.max(number, 1), slides.length));

function show() {
  slides.forEach((slide, i) => slide.classList.toggle("current", i + 1 === current()));
  notes.replaceChildren(...slides[current() - 1].querySelector("aside").cloneNode(true).children);
  const height = innerHeight * (notes.hidden ? 1 : 0.7);
  document.body.style.setProperty("--height", height + "px");
  document.body.style.setProperty("--scale", Math.min(innerWidth / 1280, height / 720));
}

addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (ctrlKey || metaKey || altKey) return;
  if (["ArrowRight", "ArrowDown", "PageDown", " "].includes(key)) go(current() + 1);
  if (["ArrowLeft", "ArrowUp", "PageUp"].includes(key)) go(current() - 1);
  if (key === "Home") go(1);
  if (key === "End") go(slides.length);
  if (key === "n") notes.hidden = !notes.hidden;
  if (key === "f") document.documentElement.requestFullscreen();
  show();
});
addEventListener("hashchange", show);
addEventListener("resize", show);
show();
</script>
@endraw
