// Turns Markdown lessons into what the Lessons page shows (docs/authoring.md). Every mistake is collected, with its
// file and line, so that an author sees them all at once.
import { resolve } from "node:path";
import { KernelscopeError } from "../../core/errors.js";
import { readText } from "../files.js";
import { claim, lessonId } from "./addresses.js";
import { Draft } from "./draft.js";
import { HeldBack } from "./held-back.js";

/**
 * @import { Course } from "../../course/course.js"
 * @import { ChartKinds } from "../../experiment/format/chart-options.js"
 * @import { InlineTable } from "../../tables/inline.js"
 * @import { Report, Severity } from "./mistakes.js"
 *
 * @typedef {{ severity: Severity, file: string, line?: number, message: string }} Finding Lines count from 1.
 *
 * @typedef {object} Context What each part of a lesson is compiled with.
 * @property {string} folder The lesson's.
 * @property {ChartKinds} kinds
 * @property {InlineTable[]} tables The rows of the course's data files, each table once.
 * @property {{ bytes: number }} images The size of the course's images so far.
 * @property {boolean} runs Whether figures are run, and not only checked.
 * @property {HeldBack} [heldBack] Only an assignment has it.
 */

/**
 * @param {string[]} files
 * @param {{ kinds: ChartKinds, runs: boolean, isAssignment?: boolean }} options The charts that the page can draw;
 *   whether to run each figure and check its `expect`; and whether to leave out solutions, answers and test rows,
 *   which are then not checked either.
 * @returns {Promise<{ course: Course, findings: Finding[], sources: string[] }>} The course is of use only if no
 *   finding is a mistake. `sources` are the paths of the lessons, and of the files that they name.
 */
export async function compileCourse(files, { kinds, runs, isAssignment = false }) {
  /** @type {Finding[]} */
  const findings = [];
  /** @type {InlineTable[]} */
  const tables = [];
  const heldBack = isAssignment ? new HeldBack() : undefined;
  const images = { bytes: 0 };
  const ids = new Set();
  const drafts = [];
  for (const file of files) {
    try {
      const source = await readText(file);
      /** @type {Report} */
      const report = (severity, message, line) =>
        void findings.push({ severity, file, line: line + 1, message });
      const id = claim(lessonId(file), ids);
      drafts.push(new Draft({ file, id, source }, { kinds, tables, images, runs, heldBack }, report));
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      findings.push({ severity: "error", file, message: error.message });
    }
  }
  const targets = drafts.map(({ target }) => target);
  const lessons = [];
  for (const draft of drafts) lessons.push(await draft.finish(targets));
  heldBack?.check();
  const sources = [...files.map((file) => resolve(file)), ...drafts.flatMap((draft) => draft.sources)];
  return { course: { lessons, tables, ...(isAssignment && { isAssignment }) }, findings, sources };
}

/** @param {Finding} finding */
export const isMistake = ({ severity }) => severity === "error" || severity === "unmet";

/** @param {Finding} finding */
export const describeFinding = ({ severity, file, line, message }) =>
  `${severity === "unmet" ? "error" : severity}: ${file}${line ? `:${line}` : ""}: ${message}`;
