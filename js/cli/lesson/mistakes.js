// An author's mistakes. Each is thrown where it is found, and reported with its line, so that compiling can go on.
import { KernelscopeError } from "../../core/errors.js";

/**
 * @typedef {"error" | "unmet" | "warning" | "note"} Severity "unmet" is an `expect` or a task's check that does not
 *   hold. A "note" tells of nothing wrong.
 * @typedef {(severity: Severity, message: string, line: number) => void} Report Lines count from 0.
 * @typedef {{ value: string, line: number }} Written Some of the author's text, and where it stands.
 */

/** @param {string} message */
export const mistake = (message) => new KernelscopeError("invalid-lesson", message);

/**
 * @param {string} message
 * @param {{ line: number }} place
 */
export const mistakeAt = (message, { line }) => Object.assign(mistake(message), { line });

/**
 * Does some work, and reports its mistake at a line.
 * @template T
 * @param {Report} report
 * @param {number} line Unless the mistake has one of its own.
 * @param {() => T | Promise<T>} work
 */
export async function reporting(report, line, work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof KernelscopeError)) throw error;
    return void report("error", error.message, Reflect.get(error, "line") ?? line);
  }
}
