// What the lab does with a file or a text that it is given.
import { html } from "lit";
import {
  CHOICES,
  checkBytes,
  KernelscopeError,
  normalizeExperiment,
  parseJson,
  READ_OPTIONS,
  settingsFor,
} from "../../../js/inspect/index.js";
import { decodeLink } from "../../state/link.js";
import { say } from "../../state/notices.js";
import { controller, openExperiment } from "../../state/session.js";
import { showDialog } from "../../ui/dialog.js";
import { bytesOf } from "./bytes.js";
import { showImport } from "./import-dialog.js";

/** @import { Variant } from "../../state/controller.js" */

/**
 * Puts the table that a `data.file` names in its place.
 * @param {Variant} section An experiment, or one of its variants.
 * @param {File[]} files
 */
async function withTable(section, files) {
  const { data } = section;
  if (!data?.file) return section;
  const wanted = data.file.split(/[\\/]/).at(-1);
  const file = files.find(({ name }) => name === wanted);
  if (!file) {
    throw new KernelscopeError(
      "file-not-found",
      `Its data are in “${data.file}”. Choose or drop the two files together.`,
    );
  }
  const source = await bytesOf(file);
  const options = { id: Math.random(), source, read: settingsFor(data, READ_OPTIONS) };
  const table = await controller.compute("whole-table", options, { needs: [], slow: true });
  return { ...section, data: { table, ...settingsFor(data, CHOICES) } };
}

/**
 * @param {File} file
 * @param {File[]} files Those that came with it.
 */
async function readExperiment(file, files) {
  checkBytes(file.size);
  const experiment = normalizeExperiment(parseJson(await file.text()));
  const variants = await Promise.all(experiment.variants.map((variant) => withTable(variant, files)));
  return { ...(await withTable(experiment, files)), variants };
}

/** A table, or an experiment with any tables that it names. @param {File[]} files */
export async function openFiles(files) {
  const experiments = files.filter(({ name }) => /\.json$/i.test(name));
  const [file, second] = experiments.length > 0 ? experiments : files;
  if (second) say("Open one table or one experiment at a time.", true);
  else if (experiments.length > 0)
    await openExperiment(() => readExperiment(file, files), `“${file.name}” was not opened. `);
  else if (file) showImport({ heading: file.name, source: file });
}

/** A table, an experiment or a link. @param {string} text */
export function openText(text) {
  const link = /^\S*#(e\d+\.\S+)$/.exec(text.trim())?.[1];
  if (link) openExperiment(() => decodeLink(link));
  else if (text.trimStart().startsWith("{")) openExperiment(() => parseJson(text));
  else showImport({ heading: "Pasted table", source: text });
}

export const chooseColumns = () =>
  showImport({ heading: "Columns", choices: settingsFor(controller.experiment.data, CHOICES) });

export function showPasteBox() {
  const use = () => {
    const { value } = /** @type {HTMLTextAreaElement} */ (dialog.renderRoot.querySelector("textarea"));
    dialog.close();
    openText(value);
  };
  const dialog = showDialog(
    "Paste data",
    html`<label class="stack">
        Cells from a spreadsheet, CSV text, an experiment or a link
        <textarea autofocus rows="10" wrap="off" spellcheck="false"></textarea>
      </label>
      <div class="row actions"><button class="primary" @click=${use}>Continue</button></div>`,
  );
}
