// The hand-in format, version 1 (docs/teaching.md): one student's work on one lesson. It holds no marks.
import * as v from "valibot";
import { KernelscopeError } from "../core/errors.js";
import { isRecord } from "../core/input.js";
import { parse, pathTo, record, text } from "../experiment/format/check.js";

/**
 * @typedef {object} HandIn
 * @property {1} kernelscopeHandIn
 * @property {string} name The student's.
 * @property {string} lesson Its id.
 * @property {Record<string, import("./questions.js").Answer>} answers By the id of their question.
 * @property {Record<string, unknown>} experiments By the id of their task. Each is checked only as it is marked, so
 *   that a broken one costs no other its points.
 */

const HAND_IN_FORMAT = 1;

const version = v.literal(HAND_IN_FORMAT, "the format's version, 1");
const answer = v.union([text, v.array(text)], "text, or a list of texts");

/**
 * @param {unknown} value Parsed JSON.
 * @returns {value is Record<string, unknown>}
 */
export const isHandIn = (value) => isRecord(value) && "kernelscopeHandIn" in value;

/**
 * The rows and the split stay out: they are the key's.
 * @param {Omit<HandIn, "kernelscopeHandIn" | "experiments"> & { experiments: Record<string, { steps: unknown }> }} work
 * @returns {HandIn}
 */
export const handInOf = ({ name, lesson, answers, experiments }) => ({
  kernelscopeHandIn: HAND_IN_FORMAT,
  name: name.trim(),
  lesson,
  answers,
  experiments: Object.fromEntries(
    Object.entries(experiments).map(([id, { steps }]) => [id, { kernelscope: 1, steps }]),
  ),
});

/**
 * @param {string} path
 * @param {unknown} value
 * @returns {Record<string, any>} With no prototype, since a question may be called "constructor".
 */
const byId = (path, value) => Object.assign(Object.create(null), parse(path, record(), value ?? {}));

/**
 * @param {unknown} value Parsed JSON.
 * @returns {HandIn}
 */
export function readHandIn(value) {
  if (!isHandIn(value)) {
    throw new KernelscopeError("invalid-hand-in", "This is not a file that a lesson's Hand in button saved.");
  }
  if (Number.isInteger(value.kernelscopeHandIn) && Number(value.kernelscopeHandIn) > HAND_IN_FORMAT) {
    throw new KernelscopeError(
      "newer-format",
      `This hand-in is in format version ${value.kernelscopeHandIn}, which is newer than the version ` +
        `${HAND_IN_FORMAT} that this kernelscope reads. Update kernelscope.`,
    );
  }
  try {
    const answers = byId("answers", value.answers);
    for (const [id, given] of Object.entries(answers)) parse(pathTo("answers", id), answer, given);
    return {
      kernelscopeHandIn: parse("kernelscopeHandIn", version, value.kernelscopeHandIn),
      name: parse("name", text, value.name),
      lesson: parse("lesson", text, value.lesson),
      answers,
      experiments: byId("experiments", value.experiments),
    };
  } catch (cause) {
    if (!(cause instanceof KernelscopeError)) throw cause;
    throw new KernelscopeError("invalid-hand-in", `This hand-in is damaged: ${cause.message}`, { cause });
  }
}
