import {
  chmodSync,
  chownSync,
  constants,
  copyFileSync,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { KernelscopeError } from "../core/errors.js";
import { filesOf } from "../experiment/format/data.js";
import { parseJson } from "../experiment/format/index.js";
import { readFile } from "../experiment/read-file-node.js";
import { BUILD_ADVICE, ROOT } from "./installation.js";
import { printText, unwritable } from "./terminal.js";

/** @import { Stats } from "node:fs" */

/**
 * A UTF-8 file's text, without its byte-order mark.
 * @param {Uint8Array} bytes
 */
export function textOf(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new KernelscopeError("undecodable-text", "The file is not UTF-8 text. Save it as UTF-8.");
  }
}

/** @param {string} path */
export const readText = async (path) => textOf(await readFile(path));

/** @param {string} path */
export const readJson = async (path) => parseJson(await readText(path));

/**
 * An experiment's file, and the data files that it names.
 * @param {string} file
 * @param {import("../experiment/format/index.js").Experiment} experiment
 */
export const inputsOf = (file, experiment) => [
  file,
  ...[experiment, ...experiment.variants].flatMap(({ data }) =>
    filesOf(data).map((named) => resolve(dirname(file), named.file)),
  ),
];

/**
 * @param {string} flag
 * @param {string} output
 * @param {string[]} inputs
 */
export function refuseOverwrite(flag, output, inputs) {
  // Real paths, since a link, or another letter case on some disks, can name the same file.
  const found = inputs.filter((input) => existsSync(input)).map((input) => realpathSync.native(input));
  if (!existsSync(output) || !statSync(output).isFile() || !found.includes(realpathSync.native(output)))
    return;
  throw new KernelscopeError(
    "invalid-option",
    `${flag} would overwrite the input ${output}. Name a new file.`,
  );
}

let isDeferring = false;

/** A signal to stop waits until the caller's synchronous lines have run, and then has its usual effect. */
function deferSignals() {
  // Node warns of a leak at the eleventh listener, and a class's feedback is many files in one turn.
  if (isDeferring) return;
  isDeferring = true;
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  /** @param {string} [signal] */
  function resume(signal) {
    isDeferring = false;
    for (const name of signals) process.off(name, resume);
    if (signal) process.kill(process.pid, signal);
  }
  for (const name of signals) process.on(name, resume);
  // Signals are read once in each turn of the event loop, and this turn may be past that point.
  setImmediate(() => setImmediate(resume));
}

/**
 * Where a chain of links ends, whether or not a file is there yet.
 * @param {string} path
 * @returns {string}
 */
const linkTarget = (path) =>
  lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
    ? linkTarget(resolve(realpathSync(dirname(path)), readlinkSync(path)))
    : path;

/**
 * @param {string} path
 * @param {string | Uint8Array} content
 * @param {Stats} [old] The file that is there, whose permissions and owner pass to the new one.
 */
function replace(path, content, old) {
  const draft = join(dirname(path), `.kernelscope-${process.pid}.tmp`);
  deferSignals();
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, content, { mode: old?.mode });
    if (old) {
      try {
        chmodSync(draft, old.mode);
        chownSync(draft, process.getuid?.() === 0 ? old.uid : -1, old.gid);
      } catch {
        // Some disks keep no permissions, and a user cannot give a file to a group of other people.
      }
    }
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** @param {Stats} file */
function isStdout({ dev, ino }) {
  const stdout = fstatSync(process.stdout.fd);
  return ino !== 0 && stdout.ino === ino && stdout.dev === dev;
}

/**
 * Writes a file whole or not at all, through any link, making its folder if need be.
 * @param {string} path
 * @param {string | Uint8Array} content
 */
export function writeWhole(path, content) {
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    if (old && isStdout(old)) printText(content);
    // Renaming would replace a device or a pipe with a plain file.
    else if (old && !old.isFile()) writeFileSync(path, content);
    else replace(linkTarget(path), content, old);
  } catch (cause) {
    throw unwritable(path, cause, "Choose another path.");
  }
}

/**
 * Copies a file to NAME.bak, or to NAME.2.bak and so on if that is taken.
 * @param {string} path
 * @returns {string} The copy's path.
 */
export function backUp(path) {
  let copy = `${path}.bak`;
  for (let i = 2; lstatSync(copy, { throwIfNoEntry: false }); i++) copy = `${path}.${i}.bak`;
  try {
    copyFileSync(path, copy, constants.COPYFILE_EXCL);
  } catch (cause) {
    throw unwritable(copy, cause, `${path} is unchanged. Choose another path.`);
  }
  return copy;
}

/**
 * The path of a file that `npm run build` writes to dist/.
 * @param {string} name
 */
export function builtFile(name) {
  const path = resolve(ROOT, "dist", name);
  if (existsSync(path)) return path;
  throw new KernelscopeError("not-built", `The page has not been built. ${BUILD_ADVICE}`);
}

/** @returns {import("../experiment/format/chart-options.js").ChartKinds} The charts that the built page can draw. */
export const builtChartKinds = () => JSON.parse(readFileSync(builtFile("charts.json"), "utf8"));
