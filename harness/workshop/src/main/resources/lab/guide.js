// Leads through a challenge: a prediction, a task, and the explanation once the task is done.
import { CHALLENGES } from "./challenges.js";
import { latest, say } from "./figures.js";

const FREE_PLAY = {
  title: "Free play",
  question: `Change anything. How long a wait makes the pool fall behind? Does a larger pool help against the slow
    backend? What does “Capture requests” show while the blocking call is on?`,
  choices: [],
};
const PAGES = [...CHALLENGES, FREE_PLAY];

const part = (id) => document.getElementById(id);
const solved = new Set();
let restart;
let challenge;
let prediction;
let explained;
// While a challenge's settings are on their way, the figures still belong to the one before.
let starting = 0;

function button(text, onclick) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick });
}

function showNavigation() {
  PAGES.forEach((page, i) => {
    const link = part("challenges").children[i];
    link.textContent = page === FREE_PLAY ? "Free" : `${i + 1}${solved.has(page) ? "✓" : ""}`;
    link.ariaLabel = link.title = `${page.title}${solved.has(page) ? ", done" : ""}`;
    link.ariaCurrent = page === challenge;
  });
}

function predict(choice) {
  prediction = choice;
  [...part("choices").children].forEach((option, i) => {
    option.ariaPressed = i === choice;
    option.disabled = true;
    option.hidden = i !== choice;
  });
  part("choices").children[choice].textContent = `Your prediction: ${challenge.choices[choice]}`;
  say("task", challenge.task);
}

function open(index) {
  challenge = PAGES[index];
  prediction = undefined;
  explained = false;
  history.replaceState(null, "", `#${index + 1}`);
  say("title", challenge === FREE_PLAY ? challenge.title : `${index + 1}. ${challenge.title}`);
  say("question", challenge.question);
  part("choices").replaceChildren(...challenge.choices.map((text, i) => button(text, () => predict(i))));
  say("task", challenge === FREE_PLAY ? "" : "Choose your prediction first.");
  for (const id of ["verdict", "explanation", "measured"]) say(id, "");
  part("again").hidden = part("next").hidden = challenge === FREE_PLAY;
  showNavigation();
}

async function start(index) {
  open(index);
  if (!challenge.start) return;
  starting++;
  await restart(challenge.start);
  starting--;
}

// What a challenge judges, or nothing while a part of it is missing.
function evidence(state, capture) {
  if (challenge.usesCapture) return capture && { capture };
  const figures = state ? latest(state).map((engine) => engine.figures) : [];
  const [pool, loop, virtual] = figures;
  return state && figures.every((one) => one && one.p99 !== null) && { ...state, pool, loop, virtual };
}

// The state is null while the figures are not live.
export function showProgress(state, capture) {
  if (prediction === undefined || starting > 0) return;
  const now = evidence(state, capture);
  const reached = Boolean(now) && challenge.reached(now);
  if (reached) {
    const right = prediction === challenge.answer;
    const answer = challenge.choices[challenge.answer];
    say("task", "");
    say("verdict", `You got there. ${right ? "Your prediction was right." : `The right prediction was “${answer}”.`}`);
    say("explanation", challenge.explain(now));
    if (!explained) {
      solved.add(challenge);
      showNavigation();
    }
    explained = true;
  }
  if (!explained) {
    say("measured", state?.crowded ? "This computer is very busy just now, which can hide the effect. End other programs, or try the next challenge." : "");
    return;
  }
  const source = challenge.usesCapture ? "The times below are from your capture." : "The figures below are live.";
  say("measured", reached ? source : "The figures below are from earlier, not live.");
  part("explanation").classList.toggle("old", !reached);
}

// `send` puts a challenge's settings in force. Opening the page changes none: another tab may be in use.
export function onChallengeStart(send) {
  restart = send;
}

part("challenges").append(...PAGES.map((_, i) => button("", () => start(i))));
part("again").onclick = () => start(PAGES.indexOf(challenge));
part("next").onclick = () => start(PAGES.indexOf(challenge) + 1);
const remembered = Number(location.hash.slice(1)) - 1;
open(remembered in PAGES ? remembered : 0);
