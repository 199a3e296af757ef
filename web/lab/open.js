// What the lab does with a file or a text that it is given.
import { parseJson } from "../../js/experiment/format/index.js";
import { openExperiment } from "./session.js";

/** @param {string} text */
export const openText = (text) => openExperiment(() => parseJson(text));

/** @param {File[]} files */
export async function openFiles([file]) {
  if (file) await openText(await file.text());
}

export function chooseColumns() {}

export function showPasteBox() {}
