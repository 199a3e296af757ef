// What the lab does with a file or a text that it is given.
import { html } from "lit";
import {
  CHOICES,
  checkBytes,
  decodeLink,
  filesOf,
  HELD_OUT,
  KernelscopeError,
  normalizeExperiment,
  parseJson,
  READ_OPTIONS,
  readOptionsFor,
  settingsFor,
} from "../../../js/inspect/index.js";
import { say } from "../../state/notices.js";
import { showDialog } from "../../ui/dialog.js";
import { controller, openExperiment } from "../session/session.js";
import { bytesOf } from "./bytes.js";
import { GivenFile } from "./given-file.js";
import { showImport } from "./import-dialog.js";

/** @import { Variant } from "../../state/controller.js" */

/** How the files of one data set are usually named. The one that is left is the training file. */
const PART_NAMES = {
  validation: /(?<![a-z])(?:val|valid|validation|dev)(?![a-z])/,
  test: /(?<![a-z])(?:test|testing|testset|holdout)(?![a-z])/,
};

/**
 * Puts the tables that `data` names in the place of their files.
 * @param {Variant} section An experiment, or one of its variants.
 * @param {File[]} files
 */
async function withTables(section, files) {
  const { data } = section;
  const named = filesOf(data);
  if (!data || named.length === 0) return section;
  /** @type {import("./source.js").Sources} */
  const sources = { main: { id: Math.random(), table: data.table } };
  for (const { part, file: path } of named) {
    const file = files.find(({ name }) => name === path.split(/[\\/]/).at(-1));
    if (!file) {
      throw new KernelscopeError(
        "file-not-found",
        `Its data are in “${path}”. Choose or drop the ${named.length === 1 ? "two " : ""}files together.`,
      );
    }
    const read = part === "main" ? settingsFor(data, READ_OPTIONS) : readOptionsFor(data, part);
    sources[part] = { id: Math.random(), source: await bytesOf(file), read };
  }
  const choices = settingsFor(data, CHOICES);
  const tables = await controller.compute("whole-table", { sources, choices }, { needs: [], slow: true });
  const heldOut = HELD_OUT.map((part) => [part, tables[part] ? { table: tables[part] } : data[part]]);
  return {
    ...section,
    data: { table: tables.main ?? data.table, ...choices, ...Object.fromEntries(heldOut) },
  };
}

/**
 * Tells the files of one data set apart by their names.
 * @param {File[]} files
 * @returns {import("./import-dialog.js").Files | null} Null unless each has a part to itself.
 */
function asParts(files) {
  const entries = files.map((file) => {
    const words = file.name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
    const part =
      files.length > 1 && !/train/.test(words) && HELD_OUT.find((one) => PART_NAMES[one].test(words));
    return [part || "main", new GivenFile(file)];
  });
  const parts = Object.fromEntries(entries);
  return parts.main && Object.keys(parts).length === files.length ? parts : null;
}

/**
 * @param {File} file
 * @param {File[]} files Those that came with it.
 */
async function readExperiment(file, files) {
  checkBytes(file.size);
  const experiment = normalizeExperiment(parseJson(await file.text()));
  const variants = await Promise.all(experiment.variants.map((variant) => withTables(variant, files)));
  return { ...(await withTables(experiment, files)), variants };
}

/** A table with any validation and test files, or an experiment with any that it names. @param {File[]} files */
export async function openFiles(files) {
  const experiments = files.filter(({ name }) => /\.json$/i.test(name));
  if (experiments.length === 1) {
    const [file] = experiments;
    return openExperiment(() => readExperiment(file, files), `“${file.name}” was not opened. `);
  }
  const parts = experiments.length === 0 && asParts(files);
  if (parts) showImport({ heading: parts.main.name, files: parts });
  else if (files.length > 0) {
    say(
      "Open one table or one experiment at a time, or files named like train.csv, validation.csv and test.csv together.",
      true,
    );
  }
}

/** A table, an experiment or a link. @param {string} text */
export function openText(text) {
  const link = /^\S*#(e\d+\.\S+)$/.exec(text.trim())?.[1];
  if (link) openExperiment(() => decodeLink(link));
  else if (text.trimStart().startsWith("{")) openExperiment(() => parseJson(text));
  else showImport({ heading: "Pasted table", files: { main: new GivenFile(text) } });
}

export function chooseColumns() {
  const { data } = controller.experiment;
  const heldOut = HELD_OUT.flatMap((part) => (data[part] ? [[part, new GivenFile()]] : []));
  const files = { main: new GivenFile(), ...Object.fromEntries(heldOut) };
  showImport({ heading: "Columns", files, choices: settingsFor(data, CHOICES) });
}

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
