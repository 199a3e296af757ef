// Compiles csrc/ into a module that holds the wasm as text, so that using the library needs no compiler.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build, wasmToolchain } from "../lib/cmake.js";
import { CORE_MODULE, coreModule, coreSources } from "../lib/core-digest.js";
import { ROOT } from "../lib/project.js";

export default async function generateCore() {
  const sources = coreSources();
  await build(await wasmToolchain(), { folder: "build/wasm", targets: ["kernelscope"] });
  const base64 = readFileSync(join(ROOT, "build/wasm/kernelscope.wasm"), "base64");
  return { [CORE_MODULE]: coreModule(base64, sources) };
}
