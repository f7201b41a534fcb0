// Adds hover, legend switches and saving to a page that can be read without them.
"use strict";

const tooltip = document.getElementById("_tooltip");
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Values on hover and touch.

const cursor = document.createElementNS("http://www.w3.org/2000/svg", "line");
cursor.classList.add("cursor");

function hideTooltip() {
  tooltip.hidden = true;
  cursor.remove();
}

function showTooltip(text, x, y) {
  tooltip.textContent = text;
  tooltip.hidden = false;
  const { width, height } = tooltip.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - width - 6;
  tooltip.style.left = Math.max(6, Math.min(x + 14, rightmost)) + "px";
  tooltip.style.top = (y - height - 18 > 0 ? y - height - 18 : y + 22) + "px";
}

/** The dots of the lines that are shown. Each is a line of text: x, y, heading and value. */
function dotsOf(svg) {
  return all("[data-values]:not(.off)", svg).flatMap((series) =>
    series.dataset.values.split("\n").map((line) => {
      const [x, y, heading, value] = line.split("\t");
      return { x: +x, y: +y, heading, text: `${series.dataset.series}: ${value}` };
    }),
  );
}

/** Shows the value of every line at the x of the dot nearest to the pointer. */
function showLineValues(svg, event) {
  const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const distance = (dot) => Math.hypot(dot.x - pointer.x, (dot.y - pointer.y) / 3);
  const dots = dotsOf(svg);
  const nearest = dots.reduce((a, b) => (distance(b) < distance(a) ? b : a), dots[0]);
  const heights = dots.map((dot) => dot.y);
  const top = Math.min(...heights) - 10;
  const bottom = Math.max(...heights) + 10;
  if (!nearest || pointer.y < top - 30 || pointer.y > bottom + 30) return hideTooltip();
  const column = dots.filter((dot) => dot.heading === nearest.heading).sort((a, b) => a.y - b.y);
  const ends = { x1: nearest.x, x2: nearest.x, y1: top, y2: bottom };
  Object.entries(ends).forEach(([name, value]) => cursor.setAttribute(name, value));
  svg.append(cursor);
  const lines = [nearest.heading, ...new Set(column.map((dot) => dot.text))];
  showTooltip(lines.join("\n"), event.clientX, event.clientY);
}

function onPointer(event) {
  const tipped = event.target.closest("[data-tip]");
  const svg = event.target.closest("figure svg");
  if (tipped) {
    cursor.remove();
    showTooltip(tipped.dataset.tip, event.clientX, event.clientY);
  } else if (svg && !event.target.closest("[data-legend]")) {
    showLineValues(svg, event);
  } else {
    hideTooltip();
  }
}

document.addEventListener("pointermove", onPointer);
document.addEventListener("pointerdown", onPointer);
document.addEventListener("scroll", hideTooltip);

// The browser's own tooltips would cover ours, and a touch screen doesn't show them.
for (const flag of all("abbr[title]")) {
  flag.dataset.tip = flag.title;
  flag.removeAttribute("title");
  flag.addEventListener("focus", () => {
    const { left, top } = flag.getBoundingClientRect();
    showTooltip(flag.dataset.tip, left, top);
  });
  flag.addEventListener("blur", hideTooltip);
}
for (const title of all("figure svg > title")) {
  title.parentNode.setAttribute("aria-label", title.textContent);
  title.parentNode.setAttribute("role", "group");
  title.remove();
}

// A legend's entry hides and shows its series.

function toggleSeries(entry) {
  const figure = entry.closest("figure");
  const name = entry.dataset.legend;
  const isShown = entry.getAttribute("aria-pressed") === "false";
  all("[data-legend]", figure)
    .filter((other) => other.dataset.legend === name)
    .forEach((other) => other.setAttribute("aria-pressed", isShown));
  all("[data-series]", figure)
    .filter((series) => series.dataset.series === name)
    .forEach((series) => series.classList.toggle("off", !isShown));
}

for (const entry of all("[data-legend]")) {
  entry.setAttribute("role", "button");
  entry.setAttribute("tabindex", "0");
  entry.setAttribute("aria-pressed", "true");
  entry.addEventListener("click", () => toggleSeries(entry));
  entry.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggleSeries(entry);
  });
}

// Saving the CSV and the charts.

function save(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
}

async function saveCsv(packed) {
  const gzip = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const text = new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip"));
  save(await new Response(text).blob(), "results.csv");
}

/** Saves the wide layout, without the series that are switched off. */
async function saveChart(figure, format) {
  const svg = figure.querySelector(".wide svg").cloneNode(true);
  all('.off, .cursor, [aria-pressed="false"]', svg).forEach((part) => part.remove());
  const text = new XMLSerializer().serializeToString(svg);
  const name = `${figure.dataset.name}.${format}`;
  if (format === "svg") return save(new Blob([text], { type: "image/svg+xml" }), name);
  const image = new Image();
  image.src = "data:image/svg+xml," + encodeURIComponent(text);
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d").drawImage(image, 0, 0);
  save(await canvas.convertToBlob(), name);
}

all("[data-csv], .save").forEach((control) => (control.hidden = false));
all("[data-csv]").forEach((button) => button.addEventListener("click", () => saveCsv(button.dataset.csv)));
all("[data-save]").forEach((button) =>
  button.addEventListener("click", () => saveChart(button.closest("figure"), button.dataset.save)),
);

// The contents list marks the section that is being read.

function markSection() {
  const links = all("nav a");
  const hasBegun = (link) => document.getElementById(link.hash.slice(1)).getBoundingClientRect().top < 100;
  const current = links.findLast(hasBegun);
  if (!current || current.ariaCurrent) return;
  links.forEach((link) => (link.ariaCurrent = link === current ? "true" : null));
  current.parentNode.scrollTo(current.offsetLeft - 100, current.offsetTop - 400);
}

document.addEventListener("scroll", markSection);
markSection();
