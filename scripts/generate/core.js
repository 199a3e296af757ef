// Compiles csrc/ into js/generated/core.js.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";

const tools = `${homedir()}/.cache/kernelscope`;
const env = { ...process.env, EM_BINARYEN_ROOT: `${tools}/binaryen` };
/** @param {string[]} command */
const run = (...command) =>
  execFileSync("micromamba", ["run", "-p", `${tools}/emscripten`, ...command], { env, stdio: "inherit" });

export default async function generateCore() {
  run("emcmake", "cmake", "-S", ".", "-B", "build/wasm", "-G", "Ninja", "--log-level=WARNING");
  run("cmake", "--build", "build/wasm", "--target", "kernelscope");
  const base64 = readFileSync("build/wasm/kernelscope.wasm").toString("base64");
  return {
    "js/generated/core.js": `// Built from csrc/ by \`npm run generate\`. Do not edit.\n/** @type {string} */\nexport const CORE_BASE64 = "${base64}";\n`,
  };
}
