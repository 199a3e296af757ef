// Ties the committed wasm to the C it was built from, so that a stale one is caught where there is no compiler.
import { createHash } from "node:crypto";
import { Failure } from "./process.js";
import { listFiles, readText } from "./project.js";

export const CORE_MODULE = "js/generated/core.js";

/** @typedef {[path: string, text: string | undefined][]} Sources */

/** @returns {Sources} */
export const coreSources = () =>
  ["CMakeLists.txt", ...listFiles("csrc", /\.[ch]$/)].map((path) => [path, readText(path)]);

/** @param {string} base64 The compiled core. @param {Sources} sources */
export function coreModule(base64, sources) {
  const digest = createHash("sha256")
    .update(JSON.stringify([sources, base64]))
    .digest("hex");
  return [
    "// Built from csrc/ by `npm run generate`. Do not edit.",
    `// SHA-256 of the sources and this wasm: ${digest}`,
    "/** @type {string} */",
    `export const CORE_BASE64 = "${base64}";\n`,
  ].join("\n");
}

/** @param {string} text Of the committed module. @param {Sources} sources */
export const isBuiltFrom = (text, sources) => text === coreModule(text.split('"')[1] ?? "", sources);

export function refuseStaleCore() {
  if (!isBuiltFrom(readText(CORE_MODULE) ?? "", coreSources())) {
    throw new Failure(`${CORE_MODULE} was not built from the C in csrc/. Run \`npm run generate\`.`);
  }
}
