// Steps through captured requests, with the source of each step.
const dialog = document.querySelector("#timeline");
const part = (id) => document.getElementById(id);

let walk;
let at = 0;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const sameSpan = (a, b) => a.request === b.request && a.from === b.from && a.stage === b.stage;

function cellOf({ span, from, to, symbol }) {
  const look = walk.stages[span.stage].work ? `request${span.request}` : span.stage;
  const cell = element("span", `cell ${look}`, symbol);
  cell.classList.toggle("current", sameSpan(span, walk.steps[at]));
  cell.style.left = `${(100 * from) / walk.layout.columns}%`;
  cell.style.width = `${(100 * (to - from)) / walk.layout.columns}%`;
  cell.onclick = () => go(walk.steps.findIndex((step) => sameSpan(step, span)));
  return cell;
}

function duration(nanos) {
  return nanos < 1e6 ? `${Math.round(nanos / 1e3)} µs` : `${(nanos / 1e6).toFixed(1)} ms`;
}

function go(index) {
  at = Math.max(0, Math.min(index, walk.steps.length - 1));
  const lane = (row) => element("div", "lane", row.name, element("div", "track", ...row.cells.map(cellOf)));
  part("lanes").replaceChildren(...walk.layout.rows.map(lane));
  const step = walk.steps[at];
  if (!step) {
    part("step").textContent = "This engine is too far behind to answer. Lower the load, and capture again.";
    part("source").textContent = "";
    return;
  }
  const { words, source } = walk.stages[step.stage];
  const thread = step.virtual ? ", on its virtual thread" : step.thread && `, on ${step.thread}`;
  const request = String.fromCharCode(65 + step.request);
  part("step").textContent =
    `Step ${at + 1} of ${walk.steps.length}. ${request}: ${words}${thread}, ${duration(step.to - step.from)}`;
  part("source").textContent = `// ${source.file}:${source.line}\n${source.code}`;
}

function choose(chosen, button) {
  walk = chosen;
  for (const other of part("engines").children) other.ariaPressed = other === button;
  const carriers = walk.steps.some((step) => step.virtual) ? " Which carrier ran a step can't be seen." : "";
  part("legend").textContent =
    `Grey holds a thread. Time is not to scale, and the load's other requests are not drawn.${carriers}`;
  go(0);
}

export function showTimelines(walks) {
  const buttons = walks.map((one) => {
    const button = element("button", "", one.engine);
    button.onclick = () => choose(one, button);
    return button;
  });
  part("engines").replaceChildren(...buttons);
  choose(walks[0], buttons[0]);
  dialog.showModal();
}

part("back").onclick = () => go(at - 1);
part("on").onclick = () => go(at + 1);
part("close").onclick = () => dialog.close();
dialog.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft") go(at - 1);
  if (key === "ArrowRight") go(at + 1);
});
