// A contender in a Node process of its own, so that none inherits another's heap or compiled code. It reads an order
// as one line of JSON, then takes a turn for each further line.
import { existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { prepareJob, takeTurn } from "./contender.js";
import { peerJob } from "./peers/javascript.js";
import { wallClock } from "./timing.js";

/** @typedef {{ coreBytes: number, processBytes: number, keptBytes: number }} Memory */

/** On Linux `maxRSS` starts from the parent's size, and the kernel's own high-water mark does not. */
function peakResidentBytes() {
  const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
  return 1024 * Number(status.match(/VmHWM:\s*(\d+)/)?.[1] ?? process.resourceUsage().maxRSS);
}

async function settledResidentBytes() {
  globalThis.gc?.();
  await pause(50);
  globalThis.gc?.();
  return process.memoryUsage.rss();
}

/** Runs the job once, watching its memory. @param {import("./timing.js").Job} job @returns {Promise<Memory>} */
async function measureMemory(job) {
  const before = await settledResidentBytes();
  await job.run();
  return { coreBytes, processBytes: peakResidentBytes(), keptBytes: (await settledResidentBytes()) - before };
}

let coreBytes = 0;
const { grow } = WebAssembly.Memory.prototype;
/** @param {number} pages */
WebAssembly.Memory.prototype.grow = function (pages) {
  const previous = grow.call(this, pages);
  coreBytes = Math.max(coreBytes, this.buffer.byteLength);
  return previous;
};

function cpuClock() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** @type {import("./timing.js").Job | undefined} */
let job;
let clock = wallClock;

/** @param {"turn" | "memory" | import("./contender.js").Order} message */
async function answer(message) {
  if (typeof message === "object") {
    if (message.cpuTime) clock = cpuClock;
    job = message.jsPeer ? await peerJob(message.workload) : prepareJob(message, clock);
    return {};
  }
  if (!job) throw new Error("An order must come first.");
  return message === "memory" ? measureMemory(job) : takeTurn(job, clock);
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await answer(JSON.parse(line)).catch((error) => ({ error: String(error) }))));
}
