import { KernelscopeError, show } from "../core/errors.js";

/**
 * A page never fetches a file that an experiment names: a shared link must not be able to make requests.
 * @param {string} path
 * @param {string | URL} [_baseDir]
 * @returns {Promise<Uint8Array>}
 */
export async function readFile(path, _baseDir) {
  throw new KernelscopeError(
    "unreadable-file",
    `This experiment reads the file ${show(path)}, which a page cannot open by itself. ` +
      "Open that file in the lab, or put its rows in data.table.",
  );
}
