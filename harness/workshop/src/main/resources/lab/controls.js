// The form. It shows the settings in force, except for a control that is being changed here.
import { say, whole } from "./figures.js";

const WORKLOADS = {
  BACKEND: "Each request calls another server, and waits for its answer",
  TIMER: "Each request asks the engine to go on after the wait",
  BLOCKING: "Each request calls Thread.sleep, and tells the engine so first",
  HELLO: "No request waits, so “Wait” has no effect",
};

const form = document.querySelector("#controls");
const beingChanged = new Map();
let dragged;

function showValue(name, value) {
  if (form[name].type === "range") form[name].previousElementSibling.textContent = whole(value);
}

export function showControls({ controls, most }) {
  for (const [name, value] of Object.entries(controls)) {
    if (name === dragged || beingChanged.has(name)) continue;
    if (name in most) form[name].max = most[name];
    if (form[name].value !== String(value)) form[name].value = value;
    showValue(name, value);
  }
  say("workload-help", WORKLOADS[controls.workload]);
}

// `send` gets only the control that changed, and settles when the lab has answered or failed to.
export function onControlChange(send) {
  form.addEventListener("input", ({ target }) => {
    dragged = target.name;
    showValue(target.name, target.value);
  });
  form.addEventListener("change", async ({ target }) => {
    dragged = undefined;
    const sent = send({ [target.name]: target.type === "range" ? target.valueAsNumber : target.value });
    beingChanged.set(target.name, sent);
    await sent;
    if (beingChanged.get(target.name) === sent) beingChanged.delete(target.name);
  });
  // A slider that is dragged back to where it was sends no "change".
  for (const end of ["pointerup", "touchend", "focusout"]) {
    addEventListener(end, () => setTimeout(() => (dragged = undefined)));
  }
}
