// Compiles csrc/ and writes it to js/generated/core.js.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";

const tools = `${homedir()}/.cache/kernelscope`;
const env = { ...process.env, EM_BINARYEN_ROOT: `${tools}/binaryen` };
/** @param {string[]} command */
const run = (...command) =>
  execFileSync("micromamba", ["run", "-p", `${tools}/emscripten`, ...command], { env, stdio: "inherit" });

run("emcmake", "cmake", "-S", ".", "-B", "build/wasm", "-G", "Ninja", "--log-level=WARNING");
run("cmake", "--build", "build/wasm", "--target", "kernelscope");
const base64 = readFileSync("build/wasm/kernelscope.wasm").toString("base64");
writeFileSync(
  "js/generated/core.js",
  `// Built from csrc/ by scripts/build-core.js. Do not edit.\n/** @type {string} */\nexport const CORE_BASE64 = "${base64}";\n`,
);
