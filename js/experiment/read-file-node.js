import { readFile as read, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { KernelscopeError } from "../core/errors.js";
import { checkBytes } from "../tables/limits.js";

/** @type {Record<string, string>} */
const REASONS = {
  ENOENT: "there is no such file. Check the name and the folder",
  ENOTDIR: "there is no such folder. Check the path",
  EACCES: "permission is denied. Check who may read it",
};

/**
 * @param {string} path
 * @param {string | URL} [baseDir] What a relative path starts from.
 * @returns {Promise<Uint8Array>}
 */
export async function readFile(path, baseDir = ".") {
  const fullPath = resolve(baseDir instanceof URL ? fileURLToPath(baseDir) : baseDir, path);
  /** @param {string} reason */
  const unreadable = (reason) =>
    new KernelscopeError("unreadable-file", `Cannot read ${fullPath}: ${reason}.`);
  /** @param {NodeJS.ErrnoException} error @returns {never} */
  const refuse = (error) => {
    throw unreadable(REASONS[error.code ?? ""] ?? error.message);
  };
  const found = await stat(fullPath).catch(refuse);
  // A device or a pipe has no size to check, and might never end.
  if (!found.isFile())
    throw unreadable(`it is ${found.isDirectory() ? "a folder" : "not a plain file"}. Name a file`);
  checkBytes(found.size);
  return read(fullPath).catch(refuse);
}
