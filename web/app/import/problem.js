// A refusal as data, with what a dialog needs in order to ask the question that ends it.
import { KernelscopeError, READ_OPTIONS } from "../../../js/inspect/index.js";

/**
 * @typedef {"main" | "validation" | "test"} Part
 *
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} message
 * @property {Part} [part] The file that could not be read.
 * @property {{ encoding: string, text: string }[]} [samples] If its letters are the trouble, one line in each encoding.
 */

const BEFORE = 30;
const SAMPLE_BYTES = 160;

/**
 * The file's first line that is not plain ASCII, as each encoding would have it.
 * @param {ArrayBuffer} source
 */
function samplesOf(source) {
  const bytes = new Uint8Array(source);
  const telling = Math.max(
    0,
    bytes.findIndex((byte) => byte > 127),
  );
  // An even place, where a character of UTF-16 starts.
  const start = Math.max(0, telling - BEFORE) & ~1;
  const piece = bytes.subarray(start, start + SAMPLE_BYTES);
  return /** @type {string[]} */ (READ_OPTIONS.encoding.choices).flatMap((encoding) => {
    const whole = new TextDecoder(encoding).decode(piece, { stream: true });
    if (encoding === "utf-8" || /[\0\ufffd]/.test(whole)) return [];
    const lines = whole.split(/[\r\n]+/);
    return {
      encoding,
      text: (lines.find((line) => /[^\t -~]/.test(line)) ?? lines[0]).replaceAll("\t", "  "),
    };
  });
}

/**
 * @param {unknown} error Thrown again, unless it is a refusal.
 * @param {{ part: Part, source?: ArrayBuffer | string }} [file] The one that was being read.
 * @returns {Problem}
 */
export function problemOf(error, file) {
  if (!(error instanceof KernelscopeError)) throw error;
  const { code, message } = error;
  const isUndecodable = code === "undecodable-text" && file?.source instanceof ArrayBuffer;
  return {
    code,
    message,
    part: file?.part,
    samples: isUndecodable ? samplesOf(/** @type {ArrayBuffer} */ (file.source)) : undefined,
  };
}
