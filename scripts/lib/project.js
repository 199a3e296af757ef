// Where the project lives, and how its scripts touch files.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string} path relative to the project @returns {string | undefined} nothing if there is no such file */
export function readText(path) {
  const file = join(ROOT, path);
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

/** @param {string} path relative to the project @param {string} text */
export function writeText(path, text) {
  const file = join(ROOT, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/**
 * The files under a folder whose paths match, sorted, relative to the project and with forward slashes.
 * @param {string} folder @param {RegExp} pattern
 */
export function listFiles(folder, pattern) {
  if (!existsSync(join(ROOT, folder))) return [];
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .map((name) => `${folder}/${name.replaceAll(sep, "/")}`)
    .filter((path) => pattern.test(path))
    .sort();
}
