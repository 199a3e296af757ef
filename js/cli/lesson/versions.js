// Short digests, by which a page tells whether stored work was done on a figure or a question as it now stands.
import { createHash } from "node:crypto";
import { experimentOf } from "../../course/course.js";
import { claim } from "./addresses.js";

/** @param {unknown} value */
export const versionOf = (value) =>
  createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 8);

/**
 * A figure with no label is known by its content, so that others may be put before it.
 * @param {import("./results.js").Figure[]} figures
 * @param {import("../../course/course.js").Item[]} items
 * @param {import("../../tables/inline.js").InlineTable[]} tables
 */
export function figureKeys(figures, items, tables) {
  const taken = new Set();
  return figures.map(({ names, experiment = {} }, i) => {
    const task = items.find((item) => item.kind === "task" && item.figure === i);
    const version = versionOf([experimentOf(experiment, tables), task?.kind === "task" && task.goal]);
    return { id: names.length > 1 ? names[0] : claim(version, taken), version };
  });
}
