// Marks a class: one row for each file, whatever it holds.
import { listed } from "../../tables/table.js";
import { accountOf, stemOf } from "./gather.js";
import { digestOf, reasonOf } from "./refit.js";
import { workIn } from "./work.js";

/**
 * @import { Submission } from "./gather.js"
 * @import { Refitter } from "./refit.js"
 * @import { Work } from "./work.js"
 *
 * @typedef {{ id: string, title: string, points: number, isText?: boolean }} Item Text is kept, and not marked.
 * @typedef {{ points: number, feedback: string[], answer?: string, isBlank?: boolean }} Mark
 *
 * @typedef {object} Key
 * @property {Item[]} items
 * @property {string[]} inputs The files that it was read from.
 * @property {(work: Work, refitter: Refitter) => Promise<{ marks: Mark[], notes: string[], identity?: unknown }>} mark
 *   `identity` is what counted of the work. Work with nothing in it has none.
 *
 * @typedef {object} Row
 * @property {string} file
 * @property {string} name
 * @property {string} account
 * @property {Mark[] | null} marks One for each item, or null if the file could not be marked.
 * @property {string[]} notes For the student too.
 * @property {string[]} likenesses For the teacher alone, since they name other students' files.
 * @property {string} [digest]
 */

/** A note names this many of the files that are like its own. */
const MOST_NAMED = 3;

/**
 * @param {Submission} submission
 * @param {Key} key
 * @param {Refitter} refitter
 * @returns {Promise<Row>}
 */
async function markOne({ file, read }, key, refitter) {
  const account = accountOf(file).name;
  const row = { file, account, name: account || stemOf(file), likenesses: [] };
  try {
    const work = await workIn(read());
    row.name = work.handIn?.name.trim() || row.name;
    const { marks, notes, identity } = await key.mark(work, refitter);
    return { ...row, marks, notes, digest: identity === undefined ? undefined : digestOf(identity) };
  } catch (error) {
    return { ...row, marks: null, notes: [reasonOf(error)] };
  }
}

/**
 * Notes in each row the others that have its trait.
 * @param {Row[]} rows
 * @param {(row: Row) => string | undefined} traitOf
 * @param {string} lead
 */
function pointOut(rows, traitOf, lead) {
  /** @type {Map<string, Row[]>} */
  const groups = new Map();
  for (const row of rows) {
    const trait = traitOf(row);
    if (trait) groups.get(trait)?.push(row) ?? groups.set(trait, [row]);
  }
  for (const group of groups.values()) {
    for (const row of group.length > 1 ? group : []) {
      const others = group.slice(0, MOST_NAMED + 1).filter((other) => other !== row);
      const files = others.slice(0, MOST_NAMED).map(({ file }) => file);
      row.likenesses.push(`${lead} ${listed(files, group.length - 1)}.`);
    }
  }
}

/**
 * @param {Submission[]} submissions
 * @param {Key} key
 * @param {{ refitter: Refitter, lanes: number, onMarked: (done: number) => void }} options
 */
export async function markAll(submissions, key, { refitter, lanes, onMarked }) {
  /** @type {Row[]} */
  const rows = new Array(submissions.length);
  const queue = submissions.entries();
  let done = 0;
  async function lane() {
    for (const [place, submission] of queue) {
      rows[place] = await markOne(submission, key, refitter);
      onMarked(++done);
    }
  }
  await Promise.all(Array.from({ length: lanes }, lane));
  pointOut(rows, ({ digest }) => digest, "Identical to");
  pointOut(
    rows,
    ({ file, name, account, marks }) =>
      marks ? `${account || name} ${accountOf(file).id}`.toLowerCase() : "",
    "The same student as",
  );
  return rows;
}
