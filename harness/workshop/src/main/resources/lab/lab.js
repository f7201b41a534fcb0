// The controls, the figures and the charts.
import { showTimelines } from "./timeline.js";

const LINES = [
  { stroke: "#d55e00", width: 5 },
  { stroke: "#0072b2", width: 4, dash: [14, 7] },
  { stroke: "#009e73", width: 4, dash: [4, 6] },
];
const SLIDERS = ["connections", "rate", "waitMs", "threads"];
const BUSY_PERCENT = 85;

const form = document.querySelector("#controls");
const number = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const say = (id, text) => (document.getElementById(id).textContent = text);

async function ask(method, path, body) {
  const response = await fetch(path, { method, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

const charts = [...document.querySelectorAll("figure")].map((figure) => {
  const box = figure.lastElementChild;
  const size = () => ({ width: box.clientWidth, height: box.clientHeight });
  const rem = parseFloat(getComputedStyle(box).fontSize);
  const options = {
    ...size(),
    legend: { show: false },
    cursor: { show: false },
    padding: [rem / 2, 0, rem / 2, 0],
    scales: {
      x: { time: false, range: (_, __, last) => [last - 40, last] },
      y: { range: (_, __, most) => [0, 1.15 * (most || 1)] },
    },
    axes: [{ show: false }, { font: `${0.9 * rem}px Arial, sans-serif`, size: 3.6 * rem, space: 1.5 * rem }],
    series: [{}, ...LINES.map((line) => ({ ...line, points: { show: false } }))],
  };
  const plot = new uPlot(options, [[], [], [], []], box);
  new ResizeObserver(() => plot.setSize(size())).observe(box);
  return { plot, measure: figure.dataset.measure };
});

function figure(figures, measure) {
  const value = figures[measure];
  if (value === null) return "no answers";
  const failed = measure === "rate" && figures.failed > 0 ? ` (${number.format(figures.failed)} fail)` : "";
  return (value > 0 && value < 10 && measure === "p99" ? value.toFixed(1) : number.format(value)) + failed;
}

function show({ ticks, pace, cores, busyPercent }) {
  for (const { plot, measure } of charts) {
    const lines = LINES.map((_, i) => ticks.map((tick) => tick.engines[i][measure]));
    plot.setData([ticks.map((tick) => tick.seconds), ...lines]);
  }
  for (const row of document.querySelectorAll("tbody tr")) {
    ticks.at(-1)?.engines.forEach((figures, i) => {
      row.cells[i + 1].textContent = figure(figures, row.dataset.measure);
    });
  }
  const crowded = busyPercent >= BUSY_PERCENT;
  const busy = busyPercent === null ? "" : ` (${number.format(busyPercent)}% busy)`;
  const advice = crowded ? "They slow each other: lower the load." : "For benchmarks, use compare.";
  say("pace", `Each engine gets ${pace}`);
  say("sharing", `Engines, backend and generator share ${cores} cores${busy}. ${advice}`);
  document.querySelector("#sharing").classList.toggle("warning", crowded);
}

function showSliders() {
  for (const name of SLIDERS) form[name].previousElementSibling.value = number.format(form[name].value);
}

// One change is on its way at a time, and it is always the latest.
let sending = false;
let changed = false;

async function send({ target }) {
  if (form.fault.value === "SLOW_BACKEND" && form.workload.value !== "BACKEND") {
    if (target.name === "fault") form.workload.value = "BACKEND";
    else form.fault.value = "NONE";
  }
  changed = true;
  if (sending) return;
  sending = true;
  while (changed) {
    changed = false;
    const sliders = Object.fromEntries(SLIDERS.map((name) => [name, form[name].valueAsNumber]));
    const controls = { ...sliders, workload: form.workload.value, fault: form.fault.value };
    await attempt("", async () => show(await ask("POST", "controls", controls)));
  }
  sending = false;
}

async function attempt(meanwhile, action) {
  say("message", meanwhile);
  try {
    await action();
  } catch (failure) {
    say("message", failure.message);
  }
}

async function poll() {
  try {
    show(await ask("GET", "state"));
    setTimeout(poll, 250);
  } catch {
    say("message", "The lab has stopped. These figures are old.");
  }
}

const { controls, most } = await ask("GET", "state");
for (const name of SLIDERS) form[name].max = most[name];
for (const [name, value] of Object.entries(controls)) form[name].value = value;
showSliders();
form.addEventListener("input", showSliders);
form.addEventListener("change", send);
document.querySelector("#capture").onclick = () =>
  attempt("Following three requests on each engine…", async () => {
    showTimelines(await ask("POST", "capture"));
    say("message", "");
  });
document.querySelector("#save").onclick = () =>
  attempt("", async () => say("message", `Saved. Draw it with: threeply plot ${await ask("POST", "save")}`));
poll();
