// The one wasm instance of this thread: made on first use, replaced after a trap or a large job.
import { coreBytes } from "./bytes.js";

export const MEMORY_LIMIT = 2 ** 30;
const PAGE_BYTES = 2 ** 16;

/**
 * @typedef {object} Core
 * @property {WebAssembly.Memory} memory
 * @property {Record<string, (...args: number[]) => number>} functions
 * @property {number} heapStart The first byte that a call may use.
 */

/** @type {WebAssembly.Module | undefined} */
let compiled;
/** @type {Core | undefined} */
let current;

/** @returns {WebAssembly.Module} */
export function compiledCore() {
  compiled ??= new WebAssembly.Module(coreBytes());
  return compiled;
}

/**
 * Runs on a module compiled elsewhere. A worker that adopts its parent's shares the optimised machine code.
 * @param {WebAssembly.Module} module
 */
export function adoptCore(module) {
  compiled = module;
  dropInstance();
}

/** @returns {Core} */
export function currentInstance() {
  if (current) return current;
  const host = { commit: (/** @type {number} */ end) => commit(memory, end) };
  const { exports } = new WebAssembly.Instance(compiledCore(), { host });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const functions = /** @type {Core["functions"]} */ (exports);
  functions._initialize();
  current = { memory, functions, heapStart: functions.heap_start() };
  return current;
}

/** Wasm memory never shrinks, so the way to give it back is to start afresh. */
export function dropInstance() {
  current = undefined;
}

/**
 * Grows the memory until it reaches `end`.
 * @param {WebAssembly.Memory} memory
 * @param {number} end
 * @returns {boolean} Whether the engine allowed it.
 */
export function commit(memory, end) {
  const missing = end - memory.buffer.byteLength;
  try {
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
    return true;
  } catch {
    return false;
  }
}
