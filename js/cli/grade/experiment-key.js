// An experiment as the key. The student chooses the steps and the search; all else is the key's.
import { dirname } from "node:path";
import { KernelscopeError } from "../../core/errors.js";
import { isRecord } from "../../core/input.js";
import { checkPaths } from "../../experiment/checks.js";
import { normalizeExpect } from "../../experiment/format/expect.js";
import { expandVariants, normalizeExperiment } from "../../experiment/format/index.js";
import { leakingCount } from "../../experiment/format/steps.js";
import { loadData } from "../../experiment/stages/load.js";
import { inputsOf, readJson } from "../files.js";
import { notMarkable } from "./work.js";

/**
 * @import { Key } from "./marks.js"
 * @import { Work } from "./work.js"
 */

/**
 * A key needs no model of its own.
 * @param {unknown} given
 */
function normalizeKey(given) {
  if (!isRecord(given) || given.steps !== undefined) return normalizeExperiment(given);
  const { expect, ...rest } = given;
  return { ...normalizeExperiment(rest, { isFigure: true }), expect: normalizeExpect(expect) };
}

/** @param {Work} work */
function experimentIn({ experiment, handIn }) {
  const all = handIn ? Object.values(handIn.experiments) : [experiment];
  if (all.length === 1 && isRecord(all[0])) return all[0];
  throw notMarkable("It is a lesson's hand-in, and the key is one experiment. Mark it with the lesson.");
}

/**
 * @param {string} file
 * @returns {Promise<Key>}
 */
export async function experimentKey(file) {
  const given = /** @type {Record<string, unknown>} */ (await readJson(file));
  const key = normalizeKey(given);
  const items = [key, ...expandVariants(key)].flatMap(({ expect, label }, place) => {
    checkPaths(expect, place === 0 ? "expect" : `variants[${place - 1}].expect`);
    return Object.keys(expect).map((path) => {
      const id = place === 0 ? path : `${label}: ${path}`;
      return { id, title: id, points: 1 };
    });
  });
  if (items.length === 0) {
    throw new KernelscopeError(
      "invalid-experiment",
      'It has no "expect", so there is nothing to mark. Add one.',
    );
  }
  // A fault in the key's data must not look like every student's.
  const { task } = await loadData(key.data, { baseDir: dirname(file) });

  return {
    items,
    inputs: inputsOf(file, key),
    async mark(work, refitter) {
      const { kernelscope, steps, search } = experimentIn(work);
      const attempt = { ...given, kernelscope, data: { ...Object(given.data), task }, steps, search };
      const chosen = normalizeExperiment(attempt);
      const notes = [];
      if (leakingCount(chosen.steps) > 0 && leakingCount(key.steps) === 0) {
        attempt.steps = chosen.steps.map(({ fitOn: _, ...step }) => step);
        notes.push("A step was to be fitted on all rows, test rows too. It was fitted on the training rows.");
      }
      const identity = [chosen.steps, chosen.search];
      const { checks, problem } = await refitter.refit(attempt, identity);
      const marks = items.map((_, place) => ({
        points: Number(checks?.[place].passed ?? false),
        feedback: checks ? [`${checks[place].message}.`] : [],
      }));
      return { marks, notes: problem ? [problem, ...notes] : notes, identity };
    },
  };
}
