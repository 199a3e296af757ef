// The lab's one experiment, with its history and its autosave.

import { parseJson } from "../../js/inspect/index.js";
import { Controller } from "./controller.js";
import { History } from "./history.js";
import { LabController } from "./lab-controller.js";
import { attempt, say } from "./notices.js";
import { OPENING } from "./presets.js";
import { recall, remember } from "./storage.js";

const AUTOSAVE_MS = 400;

export const controller = new LabController(OPENING);

/** The autosave is an experiment file, so it carries that format's version. */
const saved = recall("autosave");
/** @type {string | undefined} */
let unreadable;
try {
  if (saved) controller.replace(parseJson(saved));
} catch (error) {
  // Set aside, since the next change overwrites the autosave.
  remember("autosave.unreadable", /** @type {string} */ (saved));
  unreadable = /** @type {Error} */ (error).message;
}

export const history = new History(controller);

/** @type {ReturnType<typeof setTimeout> | undefined} */
let pending;
/** @type {unknown} A table that the browser would not keep, which is not written out again at every change. */
let refused;
let warned = false;

function save() {
  if (pending === undefined) return;
  clearTimeout(pending);
  pending = undefined;
  const { table } = controller.experiment.data;
  if ((table && table === refused) || remember("autosave", JSON.stringify(controller.experiment))) return;
  refused = table;
  if (table && !warned) {
    warned = true;
    say("This browser will not keep your data through a reload. Use Export to save the experiment.", true);
  }
}

/** Call once the page can show a notice. */
export function startAutosave() {
  if (unreadable) say(`Your last session could not be restored. ${unreadable}`, true);
  controller.addEventListener("change", () => {
    clearTimeout(pending);
    pending = setTimeout(save, AUTOSAVE_MS);
  });
  addEventListener("pointerdown", () => history.press(), { capture: true });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => history.release());
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}

/**
 * Puts an experiment in the lab, as a step that can be undone. A bad one gives a notice and changes nothing.
 * @param {() => unknown} read
 * @param {string} [lead] Names the source, before the reason.
 */
export const openExperiment = (read, lead) =>
  attempt(async () => {
    const experiment = new Controller(await read()).experiment;
    if (experiment.data.file === undefined) return controller.replace(experiment);
    say(`This experiment keeps its data in “${experiment.data.file}”. Open the two files together.`, true);
  }, lead);

export const startOver = () => controller.replace(OPENING);
