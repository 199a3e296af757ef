// Compiles csrc/ into a module that holds the wasm as text, so that using the library needs no compiler.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build, wasmToolchain } from "../lib/cmake.js";
import { ROOT } from "../lib/project.js";

export default async function generateCore() {
  await build(await wasmToolchain(), { folder: "build/wasm", targets: ["kernelscope"] });
  const base64 = readFileSync(join(ROOT, "build/wasm/kernelscope.wasm"), "base64");
  return {
    "js/generated/core.js": [
      "// Built from csrc/ by `npm run generate`. Do not edit.",
      "/** @type {string} */",
      `export const CORE_BASE64 = "${base64}";\n`,
    ].join("\n"),
  };
}
