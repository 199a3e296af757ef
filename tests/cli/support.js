import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Starts a program. `ended` gives its `{ status, signal, stdout, stderr }`. */
export function start(program, args, options) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  return { child, ended: once(child, "close").then(([status, signal]) => ({ status, signal, ...output })) };
}

export const startKernelscope = (args, options) =>
  start(process.execPath, [join(ROOT, "js/cli/main.js"), ...args], options);

/** Runs the command to its end. */
export const kernelscope = (args, options) => startKernelscope(args, options).ended;

const folders = [];
process.on("exit", () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A temporary folder with these files in it. An object is written as JSON. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "kernelscope-"));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
  }
  return folder;
}

/** A user's mistake: exit code 2, no result, and a last line that explains it, with no stack trace. */
export function assertRefused({ status, stdout, stderr }, pattern) {
  assert.match(stderr, pattern);
  assert.doesNotMatch(stderr, /^\s+at /m);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: "" });
}
