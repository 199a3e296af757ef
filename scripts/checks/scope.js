// What a run of the checks was asked to cover.
import { Failure } from "../lib/process.js";
import { listFiles } from "../lib/project.js";

/**
 * @typedef {object} Scope
 * @property {string[]} paths Files and folders to keep to; none means everything.
 * @property {boolean} fix Whether formatters and linters may rewrite files.
 * @property {boolean} quick Whether to leave out the slow test files.
 * @property {import("./turns.js").InTurn} inTurn
 */

/** A test file that takes this long has hung. */
export const TIMEOUT_SECONDS = 900;

/**
 * The matching files of these folders that lie in the scope.
 * @param {Scope} scope @param {string[]} folders @param {RegExp} pattern
 */
export function filesInScope({ paths }, folders, pattern) {
  const files = folders
    .flatMap((folder) => listFiles(folder, pattern))
    .filter((file) => !file.includes("/node_modules/"))
    .filter((file) => paths.length === 0 || paths.some((path) => `${file}/`.startsWith(`${path}/`)));
  if (files.length === 0)
    throw new Failure(`This step has no files in ${(paths[0] ? paths : folders).join(", ")}.`);
  return files;
}

/** @param {string[]} faults */
export function failOn(faults) {
  if (faults.length > 0) throw new Failure(faults.join("\n"));
}
