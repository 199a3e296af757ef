// The page's modules that are found by where they lie, with no list to keep.
import { readdirSync } from "node:fs";
import { basename, join, sep } from "node:path";

/**
 * The files that match, by their names up to the first dot. `*` stands for a name with no dot in it, so `*.js` leaves
 * out `*.task.js`, and `**` for any number of folders.
 * @param {string} pattern An absolute path.
 * @returns {Map<string, string>}
 */
export function modulesMatching(pattern) {
  const start = pattern.indexOf("*");
  const folder = pattern.slice(0, start);
  const source = pattern
    .slice(start)
    .replaceAll(sep, "/")
    .replace(/\*\*\/|\*|\./g, (part) => ({ "**/": "(.+/)?", "*": "[^/.]+" })[part] ?? "\\.");
  const matcher = new RegExp(`^${source}$`);
  const modules = new Map();
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (!matcher.test(file.replaceAll(sep, "/"))) continue;
    const [name] = basename(file).split(".");
    if (modules.has(name)) throw new Error(`${modules.get(name)} and ${file} are both named "${name}".`);
    modules.set(name, join(folder, file));
  }
  return modules;
}
