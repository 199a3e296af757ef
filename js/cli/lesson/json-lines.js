// Where each value of a JSON text is, so that a message about `steps[1].gamma` can name its line.
import { pathTo } from "../../experiment/format/check.js";

const TOKEN = /("(?:\\.|[^"\\])*")(\s*:)?|[{}[\],\n]|[^\s{}[\],"]+/g;

/**
 * @param {string} json Valid.
 * @returns {{ lineOf: (message: string) => number, repeated: string | undefined }} `lineOf` counts from 0, for a
 *   message that starts with a path. `repeated` is the path of a key given twice, whose first value JSON drops.
 */
export function jsonLines(json) {
  /** @type {Map<string, number>} */
  const lines = new Map();
  /** @type {{ path: string, key: string | number }[]} */
  const parents = [];
  let line = 0;
  let repeated;
  for (const [token, name, colon] of json.matchAll(TOKEN)) {
    const parent = parents.at(-1);
    if (token === "\n") line++;
    else if (token === "}" || token === "]") parents.pop();
    else if (token === ",") {
      if (typeof parent?.key === "number") parent.key++;
    } else {
      if (parent && colon) parent.key = JSON.parse(name);
      const path = parent ? pathTo(parent.path, parent.key) : "";
      if (colon && lines.has(path)) repeated ??= path;
      if (colon || !lines.has(path)) lines.set(path, line);
      if (colon) line += colon.split("\n").length - 1;
      if (token === "{" || token === "[") parents.push({ path, key: token === "[" ? 0 : "" });
    }
  }
  /** @param {string} message */
  function lineOf(message) {
    const text = message.replace(/^\(for \S+\) /, "");
    const named = [...lines.keys()].filter(
      (path) => text.startsWith(path) && !/\w/.test(text[path.length] ?? ""),
    );
    return lines.get(named.sort((a, b) => b.length - a.length)[0] ?? "") ?? 0;
  }
  return { lineOf, repeated };
}
