// Where things are in a figure's JSON, so that a message about `steps[1].gamma` can name its line.
import { visit } from "jsonc-parser";
import { pathTo } from "../../experiment/format/check.js";

/**
 * @param {string} json
 * @returns {{ lineOf: (message: string) => number, repeated: string | undefined }} `lineOf` counts from 0. It gives
 *   the line of the first syntax error, or else of the path that the message starts with. `repeated` is the path of a
 *   key given twice, whose first value JSON drops.
 */
export function jsonLines(json) {
  /** @type {Map<string, number>} */
  const lines = new Map();
  /** @type {number | undefined} */
  let broken;
  let repeated;
  /** @param {(string | number)[]} keys */
  const pathOf = (keys) => keys.reduce(pathTo, "");
  /** @type {NonNullable<import("jsonc-parser").JSONVisitor["onArrayBegin"]>} */
  const onValue = (_offset, _length, line, _column, keys) => {
    const path = pathOf(keys());
    if (!lines.has(path)) lines.set(path, line);
  };
  visit(
    json,
    {
      onObjectBegin: onValue,
      onArrayBegin: onValue,
      onLiteralValue: (_value, ...place) => void onValue(...place),
      onObjectProperty(key, _offset, _length, line, _column, keys) {
        const path = pathOf([...keys(), key]);
        if (lines.has(path)) repeated ??= path;
        lines.set(path, line);
      },
      onError: (_error, _offset, _length, line) => (broken ??= line),
    },
    { disallowComments: true },
  );
  /** @param {string} message */
  function lineOf(message) {
    const text = message.replace(/^\(for \S+\) /, "");
    const named = [...lines.keys()].filter(
      (path) => text.startsWith(path) && !/\w/.test(text[path.length] ?? ""),
    );
    return broken ?? lines.get(named.sort((a, b) => b.length - a.length)[0] ?? "") ?? 0;
  }
  return { lineOf, repeated };
}
