// The lab's controller, for the modules that the session in web/app/session does not pass it to.
import { LabController } from "./lab-controller.js";
import { OPENING } from "./presets.js";

export const controller = new LabController(OPENING);

/**
 * Asks the session to open an experiment beside the others.
 * @param {() => unknown} read
 * @param {string} [lead] Names the source, before the reason for a refusal.
 */
export const openExperiment = (read, lead) =>
  controller.dispatchEvent(new CustomEvent("open", { detail: [read, lead] }));
