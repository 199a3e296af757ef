// Starts a contender in each place where a workload can run.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { build as bundle } from "esbuild";
import { chromium as playwright } from "playwright-core";
import { build, wasmToolchain } from "../scripts/lib/cmake.js";
import { installPackages } from "../scripts/lib/packages.js";
import { Failure } from "../scripts/lib/process.js";
import { ROOT } from "../scripts/lib/project.js";
import { chromium, python } from "../scripts/lib/tools.js";
import { CHECKED_ROWS, CHECKED_STRIDE, FOLDS, makeData, SURFACE } from "./data.js";
import { BATCH_SECONDS, TURN_SECONDS } from "./timing.js";

/** @import { Order } from "./contender.js" */

/**
 * @typedef {object} Contender
 * @property {() => Promise<import("./timing.js").Turn>} turn
 * @property {() => Promise<import("./child.js").Memory>} [memory]
 * @property {() => unknown} stop
 * @property {string} [version]
 */

/** @template T @param {() => Promise<T>} make @returns {() => Promise<T>} */
function once(make) {
  /** @type {Promise<T> | undefined} */
  let made;
  return () => {
    made ??= make();
    return made;
  };
}

/** @param {{ folder: string, source?: string, options?: string[] }} project @param {string} file */
const builtWasm = (project, file) =>
  once(async () => {
    await build(await wasmToolchain(), { ...project, targets: ["kernelscope"] });
    return readFileSync(join(ROOT, project.folder, file), "base64");
  });

const scalarWasm = builtWasm({ folder: "build/scalar", options: ["-DKS_SIMD=OFF"] }, "kernelscope.wasm");
const kernelsWasm = builtWasm({ folder: "build/bench", source: "bench" }, "core/kernelscope.wasm");

const browserScript = once(async () => {
  const contents = 'import * as bench from "./bench/contender.js"; globalThis.bench = bench;';
  const { outputFiles } = await bundle({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    format: "esm",
    write: false,
  });
  return outputFiles[0].text;
});

/**
 * A process that answers each line of JSON with one.
 * @param {string[]} command @param {object} order @param {NodeJS.ProcessEnv} [env]
 */
async function startProcess([program, ...args], order, env) {
  const child = spawn(program, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  // A child that has died is reported by `send`, when its answer does not come.
  child.stdin.on("error", () => {});
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  /** @param {unknown} message */
  async function send(message) {
    child.stdin.write(`${JSON.stringify(message)}\n`);
    const { done, value } = await lines.next();
    if (done) throw new Failure(`${args.at(-1)} stopped with the error above`);
    const answer = JSON.parse(value);
    if (answer.error) throw new Failure(answer.error);
    return answer;
  }
  const { version } = await send(order).catch((error) => {
    child.kill();
    throw error;
  });
  return { version, turn: () => send("turn"), memory: () => send("memory"), stop: () => child.kill() };
}

/** @param {Order} order */
const inNode = (order) => startProcess([process.execPath, "--expose-gc", "bench/child.js"], order);

/** @param {Order} order @returns {Promise<Contender>} */
async function inChromium(order) {
  const browser = await playwright.launch({ executablePath: await chromium() });
  const stop = () => browser.close();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: await browserScript(), type: "module" });
    await page.waitForFunction("globalThis.bench");
    await page.evaluate(`void (globalThis.job = bench.prepareJob(${JSON.stringify(order)}))`);
    return {
      version: `Chromium ${browser.version()}`,
      turn: () => page.evaluate("bench.takeTurn(job)"),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** @param {Order} order @param {boolean} [sharesWork] */
async function inPython({ workload, cpuTime }, sharesWork = false) {
  const data = workload.data.kind === "none" ? undefined : makeData(workload.data);
  /** @param {Float64Array} values */
  const encoded = ({ buffer, byteOffset, byteLength }) =>
    Buffer.from(buffer, byteOffset, byteLength).toString("base64");
  const order = {
    ...{ workload, sharesWork, folds: FOLDS, surface: SURFACE },
    ...(data && { X: encoded(data.X.data), y: encoded(data.y) }),
    ...{ checkedRows: CHECKED_ROWS, checkedStride: CHECKED_STRIDE },
    ...{ turnSeconds: TURN_SECONDS, batchSeconds: BATCH_SECONDS, cpuTime },
  };
  // One thread, and OpenBLAS free to choose its fastest kernels for this processor.
  const env = {
    OMP_NUM_THREADS: "1",
    OPENBLAS_NUM_THREADS: "1",
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
  };
  return startProcess([await python(), "bench/peers/native.py"], order, env);
}

/** @param {Order} order @returns {Promise<Order>} */
const withKernels = async (order) => ({
  ...order,
  wasm: order.workload.data.kind === "none" ? await kernelsWasm() : undefined,
});

/** @satisfies {Record<string, (order: Order) => Promise<Contender>>} */
export const ENGINES = {
  node: async (order) => inNode(await withKernels(order)),
  chromium: async (order) => inChromium(await withKernels(order)),
  scalar: async (order) => inNode({ ...order, wasm: await scalarWasm() }),
  oneWorker: (order) => inNode({ ...order, workers: 1 }),
  twoWorkers: (order) => inNode({ ...order, workers: 2 }),
  native: (order) => inPython(order),
  numpy: (order) => inPython(order, true),
  js: async (order) => {
    await installPackages("bench/peers");
    return inNode({ ...order, jsPeer: true });
  },
};
