// Results go to stdout; warnings, errors and progress go to stderr.
import { fstatSync, writeFileSync } from "node:fs";
import { KernelscopeError, show } from "../core/errors.js";
import { sentenceOf } from "./advice.js";

export { about } from "../experiment/format/check.js";

export const EXIT = Object.freeze({ expectationFailed: 1, badInput: 2, fault: 3 });

/**
 * Sets the exit code, unless a graver one is set already.
 * @param {number} code
 */
export function exitWith(code) {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}

/**
 * Text from a user's file, with nothing left in it that a terminal would obey.
 * @param {string} text
 */
export const printable = (text) => text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");

/**
 * @param {string} what
 * @param {unknown} cause The system's error.
 * @param {string} remedy
 */
export function unwritable(what, cause, remedy) {
  const reason = /** @type {Error} */ (cause).message.replace(/^\w+: |, \w+( '.*)?$/g, "");
  return new KernelscopeError("unwritable-file", `Cannot write ${what}: ${reason}. ${remedy}`, { cause });
}

/**
 * Ends the command, whose results have nowhere to go.
 * @param {unknown} error
 */
export function stdoutFailed(error) {
  // A reader such as `head` may leave before the output ends.
  if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EPIPE") {
    reportError(unwritable("to stdout", error, "The output is incomplete. Send it somewhere else."));
  }
  process.exit();
}

/** @param {string | Uint8Array} text Written to stdout as it is. */
export function printText(text) {
  try {
    // When a disk fills part of the way through, `process.stdout` drops the rest without an error.
    if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, text);
    else process.stdout.write(text);
  } catch (error) {
    stdoutFailed(error);
  }
}

/** @param {string[]} lines */
export const print = (lines) => printText(`${lines.map(printable).join("\n")}\n`);

/** @param {unknown} value */
export const printJson = (value) => printText(`${JSON.stringify(value, null, 2)}\n`);

/** @param {string} line */
export const note = (line) => process.stderr.write(`${printable(line)}\n`);

/** @param {readonly Parameters<typeof sentenceOf>[0][]} warnings */
export function reportWarnings(warnings) {
  for (const report of warnings) note(`warning: ${sentenceOf(report)}`);
}

/**
 * A user's mistake is one line. Anything else is a fault of ours, and keeps its stack.
 * @param {unknown} error
 * @param {string} [file] What it concerns.
 */
export function reportError(error, file) {
  const isMistake = error instanceof KernelscopeError;
  const place = file ? `${file}: ` : "";
  note(`error: ${place}${isMistake ? sentenceOf(error) : "kernelscope failed. Please report this:"}`);
  if (!isMistake) console.error(error);
  exitWith(isMistake ? EXIT.badInput : EXIT.fault);
}

/**
 * Rows as aligned lines. The first `textColumns` are set left, and the others right.
 * @param {string[][]} rows
 * @param {number} [textColumns]
 */
export function aligned(rows, textColumns = 1) {
  const widths = rows[0].map((_, j) => rows.reduce((most, row) => Math.max(most, row[j].length), 0));
  return rows.map((row) =>
    `  ${row.map((cell, j) => (j < textColumns ? cell.padEnd(widths[j]) : cell.padStart(widths[j]))).join("  ")}`.trimEnd(),
  );
}

/**
 * A value for a table: a number to four digits, or whole if it is larger.
 * @param {unknown} value
 */
export function short(value) {
  if (typeof value === "object") return JSON.stringify(value);
  if (typeof value !== "number") return show(value);
  return String(
    Math.abs(value) >= 1e4 && Math.abs(value) < 1e15 ? Math.round(value) : Number(value.toPrecision(4)),
  );
}
