// From a formula's text and the values of its names to a program for the core.
import { counted, KernelscopeError } from "../core/errors.js";
import { Graph } from "./graph.js";
import { Lowering } from "./lower.js";
import { mistake, parseFormula } from "./parse.js";
import { toProgram } from "./program.js";
import { isProvenKernel } from "./proof.js";
import { remembering } from "./remember.js";
import { namesIn } from "./vocabulary.js";

/**
 * @typedef {Readonly<Record<string, number | readonly number[]>>} Values A list has an entry for each feature.
 *
 * @typedef {object} Compiled
 * @property {number[]} program
 * @property {boolean} isProvenKernel
 * @property {(features: number) => void} checkWidth Throws unless it suits rows of this many features.
 */

/** @param {string} message */
const wrongWidth = (message) => new KernelscopeError("shape-mismatch", message);

/**
 * @param {string} text
 * @param {Values} values
 * @param {object} [options]
 * @param {boolean} [options.isKernel] False for a function of x alone.
 * @param {boolean} [options.hasOneFeature] A result with a value for each feature is then one number.
 * @param {string[]} [options.tuned] Names whose numbers come first, in this order, for the core to change.
 * @returns {Compiled}
 */
function compile(text, values, { isKernel = true, tuned = [], hasOneFeature = false } = {}) {
  const syntax = parseFormula(text);
  const used = namesIn(text);
  const names = [...tuned, ...Object.keys(values).filter((name) => !tuned.includes(name))];
  const lengthOf = (/** @type {string} */ name) => [values[name]].flat().length;
  const [list, ...otherLists] = names.filter((name) => used.includes(name) && Array.isArray(values[name]));
  const uneven = otherLists.find((name) => lengthOf(name) !== lengthOf(list));
  if (uneven) {
    throw wrongWidth(
      `The list ${list} has ${counted(lengthOf(list), "value")}, but ${uneven} has ${lengthOf(uneven)}. Give each one for each feature.`,
    );
  }

  const graph = new Graph(
    names.flatMap((name) => values[name]),
    tuned.flatMap((name) => values[name]).length,
  );
  const listLength = list ? lengthOf(list) : undefined;
  const lowering = new Lowering(graph, { listLength, isKernel });
  const scope = new Map(lowering.builtIn);
  let place = 0;
  for (const name of names) {
    scope.set(name, graph.node(Array.isArray(values[name]) ? "KS_OP_LIST" : "KS_OP_NUMBER", [], place));
    place += lengthOf(name);
  }
  const result = lowering.lower(syntax, scope);
  const root = hasOneFeature ? graph.at(result, 0) : result;
  if (root.isRow) {
    throw mistake(
      syntax,
      "the result is a row, with a value for each feature. Make it one number with sum, prod, norm or dot, or pick a feature, as in x[0].",
    );
  }

  const { lastFeature } = lowering;
  return {
    program: toProgram(root, graph.numbers),
    isProvenKernel: isProvenKernel(graph, root, lowering.knownKernels),
    checkWidth(features) {
      const found = `but the rows have ${counted(features, "feature")}`;
      if (listLength !== undefined && listLength !== features) {
        throw wrongWidth(
          `The list ${list} has ${counted(listLength, "value")}, ${found}. Give one for each, or a single number.`,
        );
      }
      if (lastFeature >= features)
        throw wrongWidth(`The formula uses feature ${lastFeature}, ${found}. They count from 0.`);
    },
  };
}

export const compileFormula = remembering(compile);
