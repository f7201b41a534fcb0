// Keeps the page in step with the lab, and says so when it can't.
import { onControlChange, showControls } from "./controls.js";
import { deaths, say, showFigures } from "./figures.js";
import { onChallengeStart, showProgress } from "./guide.js";
import { showTimelines } from "./timeline.js";

const POLL_MS = 250;
// The lab measures twice a second. Figures that have stood for this long are not live.
const STALE_MS = 2500;

let state;
let measuredAt = performance.now();
let reachable = true;
let capture;

async function ask(method, path, body, timeoutMs = STALE_MS) {
  const signal = AbortSignal.timeout(timeoutMs);
  const response = await fetch(path, { method, body: JSON.stringify(body), signal }).catch(() => {
    throw new Error("The lab did not answer.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function accept(next) {
  const sameRun = next.run === state?.run;
  // An answer to a poll can arrive after the answer to a later change.
  if (sameRun && next.revision < state.revision) return;
  const measured = (one) => one.ticks.at(-1)?.seconds;
  if (!sameRun || measured(next) !== measured(state)) measuredAt = performance.now();
  if (state && !sameRun) say("message", "The lab was started again, with its default settings.");
  state = next;
  showFigures(state);
}

function show() {
  const stale = !reachable || performance.now() - measuredAt > STALE_MS;
  document.body.classList.toggle("stale", stale || !state);
  const lost = "The lab is not answering, so these figures are old. This page reconnects by itself.";
  say("warning", stale ? lost : deaths(state));
  if (!state) return;
  showControls(state);
  showProgress(stale ? null : state, capture);
}

async function poll() {
  try {
    accept(await ask("GET", "state"));
    reachable = true;
  } catch {
    reachable = false;
  }
  setTimeout(poll, POLL_MS);
}

async function attempt(meanwhile, action) {
  say("message", meanwhile);
  try {
    await action();
  } catch (failure) {
    say("message", failure.message);
  }
}

// Changes go one at a time, so that the lab gets them in order.
let lastChange = Promise.resolve();

function send(path, changes) {
  lastChange = lastChange.then(() => attempt("", async () => accept(await ask("POST", path, changes))));
  return lastChange;
}

onControlChange((changes) => send("controls", changes));
onChallengeStart((controls) => {
  capture = undefined;
  // A small machine may not allow all that a challenge asks for.
  const allowed = ([name, value]) => [name, state?.most[name] < value ? state.most[name] : value];
  return send("restart", Object.fromEntries(Object.entries(controls).map(allowed)));
});
document.querySelector("#capture").onclick = () =>
  attempt("Following three requests on each engine…", async () => {
    await lastChange;
    capture = await ask("POST", "capture", undefined, 60_000);
    showTimelines(capture);
    say("message", "");
  });
document.querySelector("#save").onclick = () =>
  attempt("Saving…", async () => {
    say("message", `Saved. Draw it with: threeply plot ${await ask("POST", "save", undefined, 60_000)}`);
  });
setInterval(show, POLL_MS);
poll();
