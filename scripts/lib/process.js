// Runs other programs from the project's root.
import { spawn, spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { ROOT } from "./project.js";

/** A failure whose message says all there is to say, so it is shown without a stack. */
export class Failure extends Error {}

/** @param {unknown} error */
export const report = (error) => console.error(error instanceof Failure ? error.message : error);

/**
 * Runs the body of a script; if it throws, says why and sets the exit code.
 * @param {() => Promise<void>} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    report(error);
    process.exitCode = 1;
  }
}

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd]
 * @property {NodeJS.ProcessEnv} [env] Added to this process's environment.
 * @property {boolean} [quiet] Show the output only if the program fails.
 */

/**
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {Promise<string>} The standard output of a quiet run.
 */
export function run(program, args, { cwd = ROOT, env = {}, quiet = false } = {}) {
  const stdio = quiet ? "pipe" : "inherit";
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio });
  let [output, errors] = ["", ""];
  child.stdout?.setEncoding("utf8").on("data", (text) => {
    output += text;
  });
  child.stderr?.setEncoding("utf8").on("data", (text) => {
    errors += text;
  });
  return new Promise((resolve, reject) => {
    child.on("error", (cause) => reject(new Failure(`Could not start ${program}: ${cause.message}`)));
    child.on("close", (code, signal) => {
      if (code === 0) resolve(output);
      else reject(new Failure(`${output}${errors}${basename(program)} ended with ${signal ?? code}.`));
    });
  });
}

/**
 * Asks a program a quick question, such as its version.
 * @param {string} program
 * @param {...string} args
 * @returns {string} All that it printed, or nothing if it failed.
 */
export function ask(program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", timeout: 120_000 });
  return status === 0 ? stdout + stderr : "";
}

/** @param {string} path */
export function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Every program on PATH with one of these names, in the order of the names.
 * @param {...string} names
 */
export function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).filter(isExecutable);
}

/**
 * Runs the npm that started this script. Going through Node avoids Windows' npm.cmd, which needs a shell.
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function npm(args, options) {
  const script = process.env.npm_execpath;
  return script?.endsWith("npm-cli.js")
    ? run(process.execPath, [script, ...args], options)
    : run("npm", args, options);
}

/**
 * Runs a command of an installed npm package.
 * @param {string} script relative to node_modules
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export const runPackage = (script, args, options) =>
  run(process.execPath, [join(ROOT, "node_modules", script), ...args], options);
