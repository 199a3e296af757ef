// Writes a graph as the list of steps that csrc/kernel/formula.h runs.
import { enumValue } from "../core/compute.js";

/** @import { Node, Operation } from "./graph.js" */

/** @param {Node} root @returns {Node[]} Each once, after its arguments. */
function inOrder(root) {
  /** @type {Set<Node>} */
  const seen = new Set();
  const visit = (/** @type {Node} */ node) => {
    if (seen.has(node)) return;
    node.args.forEach(visit);
    seen.add(node);
  };
  visit(root);
  return [...seen];
}

/**
 * Constants come first. A node with a value for each feature is written inside each loop that needs it.
 * @param {Node} root
 * @param {number[]} numbers
 */
export function toProgram(root, numbers) {
  /** @type {[operation: Operation, a: number, b: number][]} */
  const steps = [];
  /** @type {Map<Node, number>} */
  const places = new Map();
  const write = (/** @type {Node} */ node) => {
    const [a = node.place, b = a] = node.args.map((arg) => places.get(arg));
    places.set(node, steps.push([node.operation, a, b]) - 1);
  };
  /** @param {Node} node @param {Set<Node>} written */
  const writeRow = (node, written) => {
    if (!node.isRow || written.has(node)) return;
    for (const arg of node.args) writeRow(arg, written);
    written.add(node);
    write(node);
  };

  const nodes = inOrder(root);
  const constants = nodes.filter(({ isConstant }) => isConstant);
  constants.forEach(write);
  for (const node of nodes.filter(({ isConstant, isRow }) => !isConstant && !isRow)) {
    if (node.args[0]?.isRow) {
      const opening = steps.push(["KS_OP_LOOP", 0, 0]) - 1;
      writeRow(node.args[0], new Set());
      steps[opening][1] = steps.length;
    }
    write(node);
  }
  const words = steps.flatMap(([operation, a, b]) => [enumValue("ks_operation", operation), a, b]);
  return [steps.length, constants.length, numbers.length].concat(words, numbers);
}
