// Proves, where the rules of a first course suffice, that a formula is positive semidefinite on all rows.

/** @import { Graph, Node } from "./graph.js" */

/**
 * 1 for a distance d that makes exp(-d) a kernel (Schoenberg's negative type), -1 for minus one, else 0.
 * @param {Node} node
 * @returns {number}
 */
function distanceSign({ operation, args: [a, b] }) {
  switch (operation) {
    case "KS_OP_SQUARES":
    case "KS_OP_WEIGHTED":
    case "KS_OP_MANHATTAN":
      return 1;
    case "KS_OP_NEGATE":
      return -distanceSign(a);
    case "KS_OP_SQRT":
      return distanceSign(a) > 0 ? 1 : 0;
    case "KS_OP_MULTIPLY":
      if (a.isConstant) return a.sign * distanceSign(b);
      return b.isConstant ? b.sign * distanceSign(a) : 0;
    case "KS_OP_DIVIDE":
      return b.isConstant ? b.sign * distanceSign(a) : 0;
    case "KS_OP_ADD": {
      const sign = distanceSign(a);
      return sign === distanceSign(b) ? sign : 0;
    }
    default:
      return 0;
  }
}

/**
 * False means only that these rules do not settle it.
 * @param {Graph} graph
 * @param {Node} root
 * @param {Set<Node>} known Parts that are kernels by a theorem of their own.
 */
export function isProvenKernel(graph, root, known) {
  /** @param {Node} node @returns {boolean} */
  function holds(node) {
    if (known.has(node)) return true;
    if (node.isConstant) return node.sign > 0;
    const [a, b] = node.args;
    switch (node.operation) {
      case "KS_OP_DOT":
      case "KS_OP_SAME_ROW":
        return true;
      case "KS_OP_ADD":
      case "KS_OP_MULTIPLY":
        return holds(a) && holds(b);
      case "KS_OP_DIVIDE":
        return b.isConstant && b.sign > 0 && holds(a);
      case "KS_OP_SQUARE":
        return holds(a);
      case "KS_OP_POWER":
        return b.sign > 0 && Number.isInteger(graph.fixedValue(b)) && holds(a);
      case "KS_OP_EXP":
        return distanceSign(a) < 0 || holds(a);
      default:
        return false;
    }
  }
  return holds(root);
}
