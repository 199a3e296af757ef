// What a student's file holds: a lesson's hand-in, an experiment, or text with a link to one.
import { KernelscopeError } from "../../core/errors.js";
import { isRecord } from "../../core/input.js";
import { isHandIn, readHandIn } from "../../course/hand-in.js";
import { parseJson } from "../../experiment/format/index.js";
import { decodeLink } from "../../experiment/link.js";
import { textOf } from "../files.js";

/**
 * @import { HandIn } from "../../course/hand-in.js"
 * @typedef {{ handIn: HandIn, experiment?: undefined } | { experiment: Record<string, unknown>, handIn?: undefined }} Work
 */

/** After "#", after the "%23" that a mail filter makes of it, in a figure's address, or by itself. */
const LINK = /(?:#|%23|#figure\/|^[ \t]*)(e\d+\.[\w-]{8,})/gim;

/** @param {string} message */
export const notMarkable = (message) => new KernelscopeError("invalid-hand-in", message);

/** @param {Uint8Array} bytes */
async function jsonIn(bytes) {
  // A link is ASCII, so the encoding of the words around it does not matter.
  const text = new TextDecoder().decode(bytes);
  if (/^\s*\{(?!\\rtf)/.test(text)) return parseJson(textOf(bytes));
  const links = [...new Set(Array.from(text.matchAll(LINK), ([, link]) => link))];
  if (links.length === 1) return decodeLink(links[0]);
  if (links.length > 1) throw notMarkable(`It holds ${links.length} different links. Hand in only one.`);
  if (!text.trim()) throw notMarkable("It is empty.");
  if (text.includes("\0")) {
    throw notMarkable(
      "It is not UTF-8 text. Hand in the file that the page saved, or a link in a plain text file.",
    );
  }
  throw notMarkable("It is neither a hand-in nor an experiment, and it holds no link to one.");
}

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<Work>}
 */
export async function workIn(bytes) {
  const value = await jsonIn(bytes);
  if (isHandIn(value)) return { handIn: readHandIn(value) };
  if (isRecord(value) && "kernelscope" in value) return { experiment: value };
  const found = isRecord(value) && "kernelscopeModel" in value ? "a saved model" : "JSON of another kind";
  throw notMarkable(`It is ${found}, not a hand-in or an experiment.`);
}
