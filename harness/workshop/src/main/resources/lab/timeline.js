// Steps through captured requests, with the source of each step.
import { say } from "./figures.js";

const STAGES = {
  READ_REQUEST: "The request's bytes are taken from its connection.",
  PARSE: "The bytes are turned into a method, a path and headers.",
  PROCESS: "The handler runs. That is the server's own code for this request.",
  SEND_TO_BACKEND: "A request goes out to the backend, which is another server.",
  READ_FROM_BACKEND: "The backend's answer is taken from its connection.",
  PROCESS_ANSWER: "The wait is over, and the handler, the server's own code for this request, goes on.",
  FORMAT: "The response is turned into bytes.",
  SEND_RESPONSE: "The bytes go out to the client.",
  UNREAD: "The client has sent the request, but no thread of the engine has got to it yet.",
  BLOCKING_CODE: "The code sleeps, and its thread can do nothing else until it returns.",
  VIRTUAL_BLOCKING_CODE: "The code sleeps. A virtual thread that sleeps is parked: its carrier is free to run others.",
  HELD: "The thread does nothing, and no other request can use it.",
  PARKED: "The virtual thread has left its carrier, and is only an object in the heap.",
  QUEUED: "The request has been handed to a pool of threads, and waits until one of them takes it.",
  NO_THREAD: "The loop has noted what to do when the wait is over, and is free for other requests.",
};
// Each is shown when a lane's name has this word in it.
const THREADS = {
  poller: "The poller is a thread that watches all quiet connections, and reads new requests.",
  worker: "A worker is a thread that runs blocking code for the loop.",
  carrier: "A carrier is a platform thread on which virtual threads take turns. One that leaves it to wait is parked.",
};

const dialog = document.querySelector("#timeline");
const part = (id) => document.getElementById(id);

let timeline;
let at = 0;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const sameSpan = (a, b) => a.request === b.request && a.from === b.from && a.stage === b.stage;

function symbolOf(stage, symbol, request) {
  const { work, holdsThread } = timeline.stages[stage];
  return element("span", `cell ${work ? `work request${request}` : holdsThread ? "holds" : ""}`, symbol);
}

function cellOf({ span, from, to, symbol }) {
  const cell = symbolOf(span.stage, symbol, span.request);
  cell.classList.toggle("current", sameSpan(span, timeline.steps[at]));
  cell.style.left = `${(100 * from) / timeline.layout.columns}%`;
  cell.style.width = `${(100 * (to - from)) / timeline.layout.columns}%`;
  cell.title = `${timeline.stages[span.stage].words}, ${duration(span)}`;
  if (span.to - span.from >= 20e6 && to - from >= 0.08 * timeline.layout.columns) cell.append(element("span", "length", `(${duration(span)})`));
  cell.onclick = () => go(timeline.steps.findIndex((step) => sameSpan(step, span)));
  return cell;
}

function duration({ from, to }) {
  const millis = (to - from) / 1e6;
  return `${millis.toFixed(millis < 1 ? 3 : millis < 10 ? 1 : 0)} ms`;
}

function go(index) {
  at = Math.max(0, Math.min(index, timeline.steps.length - 1));
  const lane = ({ name, cells }) =>
    element("div", "lane", element("span", "", name), element("div", "track", ...cells.map(cellOf)));
  part("lanes").replaceChildren(...timeline.layout.rows.map(lane));
  dialog.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "center" });
  const step = timeline.steps[at];
  if (!step) {
    say("step", "This engine did not answer: it is too far behind, or it was started again. Lower the load, and capture again.");
    for (const id of ["step-help", "source"]) say(id, "");
    return;
  }
  const { words, source } = timeline.stages[step.stage];
  const thread = step.virtual || !step.thread ? "" : ` (${step.thread})`;
  const request = String.fromCharCode(65 + step.request);
  say("step", `Step ${at + 1} of ${timeline.steps.length}. ${request}: ${words}${thread}, ${duration(step)}`);
  say("step-help", STAGES[step.stage]);
  say("source", `// ${source.file}:${source.line}\n${source.code}`);
}

function choose(chosen, button) {
  timeline = chosen;
  for (const other of part("engines").children) other.ariaPressed = other === button;
  const threads = Object.keys(THREADS).filter((word) => timeline.layout.rows.some((row) => row.name.includes(word)));
  const reading = `The first rows are three requests, A, B and C. The others are the threads that served them, with the
    letter of the request being worked on. Other requests, and a fault's own, are not drawn. Time runs to the right, and
    is not to scale. Grey holds a platform thread, which is an ordinary OS thread.`;
  say("reading", timeline.steps.length ? [reading, ...threads.map((word) => THREADS[word])].join(" ") : "");
  const entry = ([stage, { symbol, words }]) => element("li", "", symbolOf(stage, symbol, 0), words);
  part("legend").replaceChildren(...Object.entries(timeline.stages).map(entry));
  go(0);
}

export function showTimelines(timelines) {
  const buttons = timelines.map((one) => {
    const button = element("button", "", one.engine);
    button.onclick = () => choose(one, button);
    return button;
  });
  part("engines").replaceChildren(...buttons);
  choose(timelines[0], buttons[0]);
  dialog.showModal();
}

part("back").onclick = () => go(at - 1);
part("on").onclick = () => go(at + 1);
part("close").onclick = () => dialog.close();
dialog.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft") go(at - 1);
  if (key === "ArrowRight") go(at + 1);
});
