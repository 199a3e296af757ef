// Finds the hand-ins among files, folders and zip archives. None is read until it is asked for.
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { counted, KernelscopeError } from "../../core/errors.js";
import { readFile } from "../../experiment/read-file-node.js";
import { entriesOf, entryAt, sizeOf, smallEntries } from "./archive.js";

/**
 * @typedef {object} Submission
 * @property {string} file Its path, through any archive, with "/" between the parts.
 * @property {() => Uint8Array} read Throws a KernelscopeError that says why it cannot be read.
 */

const LIMITS = Object.freeze({ files: 5000, filesOfStudent: 100, bytes: 20e6, archiveBytes: 2e9 });

/** What operating systems leave in a folder. */
const LITTER = /(?:^|\/)(?:\.(?!\.?\/)|__MACOSX\/|(?:Thumbs\.db|desktop\.ini)$)/i;
const ZIP = /\.zip$/i;

/** @param {string} message */
const unreadable = (message) => new KernelscopeError("unreadable-file", message);

/**
 * @param {number} size
 * @param {number} most
 */
function checkSize(size, most) {
  if (size <= most) return;
  const [found, limit] = [size, most].map((bytes) => Math.ceil(bytes / 1e6));
  throw new KernelscopeError("too-large", `It has ${found} MB, and the limit is ${limit} MB.`);
}

/**
 * @param {string} file
 * @param {unknown} error
 * @returns {Submission}
 */
const refused = (file, error) => ({
  file,
  read() {
    throw error;
  },
});

/**
 * @param {Submission} zip
 * @param {boolean} isClass Whether it may hold the whole class, with the students' own archives. One of those is read
 *   again for each of its files, so that they are not all in memory at once.
 * @returns {Generator<Submission>}
 */
function* inArchive({ file, read }, isClass) {
  let [archive, entries] = [read, /** @type {ReturnType<typeof entriesOf>} */ ([])];
  /** @type {Map<number, Uint8Array>} */
  let unpacked = new Map();
  try {
    const bytes = read();
    entries = entriesOf(bytes);
    if (entries.length === 0) throw unreadable("The zip archive is empty.");
    if (isClass) [archive, unpacked] = [() => bytes, smallEntries(bytes)];
    else if (entries.length > LIMITS.filesOfStudent) {
      const problem = `The zip archive has more than ${LIMITS.filesOfStudent} files.`;
      throw unreadable(`${problem} If it holds the whole class, name it in the command.`);
    }
  } catch (error) {
    return yield refused(file, error);
  }
  for (const [position, entry] of entries.entries()) {
    const path = entry.name.replaceAll("\\", "/");
    if (path.endsWith("/") || LITTER.test(path)) continue;
    const submission = {
      file: `${file}/${path}`,
      read() {
        checkSize(sizeOf(entry), LIMITS.bytes);
        return unpacked.get(position) ?? entryAt(archive(), position);
      },
    };
    if (isClass && ZIP.test(path)) yield* inArchive(submission, false);
    else yield submission;
  }
}

/**
 * @param {string} path
 * @param {boolean} isNamed By the teacher, and not found in a folder.
 * @returns {Generator<Submission>}
 */
function* inFile(path, isNamed) {
  const isArchive = ZIP.test(path);
  const submission = {
    file: path.replaceAll("\\", "/"),
    read() {
      checkSize(statSync(path).size, isArchive && isNamed ? LIMITS.archiveBytes : LIMITS.bytes);
      return readFileSync(path);
    },
  };
  if (isArchive) yield* inArchive(submission, isNamed);
  else yield submission;
}

/**
 * @param {string} folder
 * @param {Set<string>} passed Real paths that are no hand-ins, or have been met already.
 * @returns {Generator<Submission>}
 */
function* inFolder(folder, passed) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (LITTER.test(entry.isDirectory() ? `${entry.name}/` : entry.name)) continue;
    // A link is a way for a hand-in to name another file.
    if (!entry.isFile() && !entry.isDirectory())
      yield refused(path, unreadable("It is a link, not a plain file."));
    else if (isNew(path, passed)) yield* entry.isFile() ? inFile(path, false) : inFolder(path, passed);
  }
}

/**
 * @param {string} path
 * @param {Set<string>} passed
 */
function isNew(path, passed) {
  const real = realpathSync.native(path);
  return !passed.has(real) && Boolean(passed.add(real));
}

/**
 * @param {string[]} paths
 * @param {string[]} others Real paths to pass over, such as the key's.
 * @returns {Promise<Submission[]>} In the order of their paths.
 */
export async function gather(paths, others) {
  const passed = new Set(others);
  /** @type {Submission[]} */
  const found = [];
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false });
    // A path that the teacher mistyped is no student's fault, so it stops the marking.
    if (!stats?.isFile() && !stats?.isDirectory()) await readFile(path);
    if (!isNew(path, passed)) continue;
    for (const submission of stats?.isDirectory() ? inFolder(path, passed) : inFile(path, true)) {
      if (found.push(submission) <= LIMITS.files) continue;
      const problem = `There are more than ${counted(LIMITS.files, "hand-in")}, which is the limit.`;
      throw new KernelscopeError("too-large", `${problem} Mark one class at a time.`);
    }
  }
  if (found.length === 0) throw unreadable(`There is no hand-in in ${paths.join(", ")}. Check the path.`);
  const order = new Intl.Collator("en", { numeric: true });
  return found.sort((a, b) => order.compare(a.file, b.file));
}

/**
 * Whose account a file came from, as Moodle and Canvas write it into the names of their downloads.
 * @param {string} file
 * @returns {{ name: string, id: string }} Both empty if the path does not tell. The id tells namesakes apart.
 */
export function accountOf(file) {
  const moodle = /([^/]+?)_(\d+)_assignsubmission_/.exec(file);
  const canvas = /(?:^|\/)([^/_]+?)_(?:LATE_)?(\d+)_(?:\d+_[^/]|(?:link|text)\.html$)/i.exec(file);
  const [, name = "", id = ""] = moodle ?? canvas ?? [];
  return { name, id };
}

/** @param {string} file */
export const stemOf = (file) => basename(file).replace(/\.[^.]*$/, "");
