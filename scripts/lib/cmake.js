// Configures and builds CMake projects, natively or with Emscripten.
import { realpathSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { run } from "./process.js";
import { ROOT, readText, writeText } from "./project.js";
import { cmake, emcc, nativeCompiler, ninja, wasmOpt } from "./tools.js";

/** @typedef {{ env: NodeJS.ProcessEnv, options: string[] }} Toolchain */

/**
 * The Emscripten environment is for its own commands only: it holds a Python and a Node of its own.
 * @returns {Promise<Toolchain>}
 */
export async function wasmToolchain() {
  const compiler = await emcc();
  const toolchainFile = join(dirname(realpathSync(compiler)), "cmake/Modules/Platform/Emscripten.cmake");
  return {
    env: {
      PATH: dirname(compiler) + delimiter + process.env.PATH,
      EM_BINARYEN_ROOT: dirname(dirname(await wasmOpt())),
      // Flags meant for native builds must not reach the committed module.
      CFLAGS: undefined,
      LDFLAGS: undefined,
      EMCC_CFLAGS: undefined,
    },
    options: [
      `-DCMAKE_TOOLCHAIN_FILE=${toolchainFile}`,
      `-DCMAKE_CROSSCOMPILING_EMULATOR=${process.execPath}`,
    ],
  };
}

/** @returns {Promise<Toolchain>} */
export async function nativeToolchain() {
  return { env: {}, options: [`-DCMAKE_C_COMPILER=${await nativeCompiler()}`] };
}

/** @type {Map<string, Promise<unknown>>} */
const lastBuilds = new Map();

/**
 * Builds incrementally, after any other build that this process has begun in the folder.
 * @type {typeof buildNow}
 */
export function build(toolchain, project) {
  const built = (lastBuilds.get(project.folder) ?? Promise.resolve()).then(() =>
    buildNow(toolchain, project),
  );
  lastBuilds.set(
    project.folder,
    built.catch(() => {}),
  );
  return built;
}

/**
 * A folder that was configured with other tools or options is started afresh.
 * @param {Toolchain} toolchain
 * @param {{ folder: string, source?: string, options?: string[], targets?: string[] }} project
 */
async function buildNow({ env, options: toolOptions }, { folder, source = ".", options = [], targets = [] }) {
  const program = await cmake();
  const generator = ["-G", "Ninja", `-DCMAKE_MAKE_PROGRAM=${await ninja()}`];
  const configure = ["-S", source, "-B", folder, ...generator, ...toolOptions, ...options];
  const stamp = [ROOT, program, env.EM_BINARYEN_ROOT, ...configure].join("\n");
  if (readText(`${folder}/configured-with.txt`) !== stamp) {
    rmSync(join(ROOT, folder), { recursive: true, force: true });
    await run(program, configure, { env, quiet: true });
    writeText(`${folder}/configured-with.txt`, stamp);
  }
  const chosen = targets.flatMap((target) => ["--target", target]);
  await run(program, ["--build", folder, ...chosen], { env, quiet: true });
}
