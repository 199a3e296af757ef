// A formula as operations of the core. Equal parts are one node, so each is computed once, and the usual sums over
// features become the measures that the named kernels use.

/**
 * @typedef {import("../wasm/structs.js").Member<"ks_operation">} Operation
 *
 * @typedef {object} Node
 * @property {number} id
 * @property {Operation} operation
 * @property {Node[]} args
 * @property {number} place Among the numbers, or the features, for an operation that reads one.
 * @property {boolean} isRow Whether it has a value for each feature.
 * @property {boolean} isConstant Whether it is one number, the same for all rows.
 * @property {number} sign 1 if it is never negative, -1 if never positive, else 0.
 */

const ROWS = ["KS_OP_X", "KS_OP_Z", "KS_OP_LIST"];
const REDUCTIONS = ["KS_OP_SUM", "KS_OP_PRODUCT"];
const NEVER_NEGATIVE = ["ABS", "SQUARE", "SQRT", "EXP", "SQUARES", "WEIGHTED", "MANHATTAN"].map(
  (name) => `KS_OP_${name}`,
);

/** @param {Operation} operation @param {Node[]} args */
function signOf(operation, [a, b]) {
  if (NEVER_NEGATIVE.includes(operation)) return 1;
  if (operation === "KS_OP_NEGATE") return -a.sign;
  if (operation === "KS_OP_SUM") return a.sign;
  if (operation === "KS_OP_MULTIPLY" || operation === "KS_OP_DIVIDE") return a.sign * b.sign;
  if (operation === "KS_OP_POWER") return a.sign > 0 ? 1 : 0;
  return operation === "KS_OP_ADD" && a.sign === b.sign ? a.sign : 0;
}

/** Whether it is this operation on x and z, in either order. @param {Node} node @param {Operation} operation */
const joinsRows = (node, operation) =>
  node.operation === operation &&
  node.args
    .map((arg) => arg.operation)
    .sort()
    .join() === "KS_OP_X,KS_OP_Z";

export class Graph {
  /** @type {Map<string, Node>} */
  #nodes = new Map();
  /** @type {Map<number, number>} Where each number that is written in the formula lies. */
  #literals = new Map();

  /**
   * @param {number[]} numbers The named ones. Others are added after them.
   * @param {number} tuned How many of the first may change once the formula is compiled.
   */
  constructor(numbers, tuned) {
    this.numbers = numbers;
    this.tuned = tuned;
  }

  /**
   * @param {Operation} operation
   * @param {Node[]} [args]
   * @returns {Node}
   */
  node(operation, args = [], place = 0) {
    const key = [operation, place, ...args.map(({ id }) => id)].join();
    const isNumber = operation === "KS_OP_NUMBER";
    const isReduction = REDUCTIONS.includes(operation);
    const node = this.#nodes.get(key) ?? {
      id: this.#nodes.size,
      operation,
      args,
      place,
      isRow: ROWS.includes(operation) || (!isReduction && args.some(({ isRow }) => isRow)),
      isConstant: isNumber || (args.length > 0 && args.every(({ isConstant }) => isConstant)),
      sign: isNumber ? (this.numbers[place] < 0 ? -1 : 1) : signOf(operation, args),
    };
    this.#nodes.set(key, node);
    return node;
  }

  /** @param {number} value */
  literal(value) {
    const place = this.#literals.get(value) ?? this.numbers.push(value) - 1;
    this.#literals.set(value, place);
    return this.node("KS_OP_NUMBER", [], place);
  }

  /** The node's value, if it is a number that cannot change. @param {Node} node */
  fixedValue({ operation, place }) {
    return operation === "KS_OP_NUMBER" && place >= this.tuned ? this.numbers[place] : undefined;
  }

  /**
   * An operation that works feature by feature, in its cheapest form.
   * @param {Operation} operation
   * @param {Node} a
   * @param {Node} [b]
   * @returns {Node}
   */
  apply(operation, a, b) {
    const exponent = operation === "KS_OP_POWER" && b ? this.fixedValue(b) : undefined;
    if (exponent === 2 || (operation === "KS_OP_MULTIPLY" && a === b)) return this.apply("KS_OP_SQUARE", a);
    if (exponent === 0.5) return this.apply("KS_OP_SQRT", a);
    if (operation === "KS_OP_SQUARE" && a.operation === "KS_OP_SQRT" && a.args[0].sign > 0) return a.args[0];
    if (operation === "KS_OP_SQUARE" && a.operation === "KS_OP_ABS") return this.apply(operation, a.args[0]);
    return this.node(operation, b ? [a, b] : [a]);
  }

  /**
   * @param {Node} row
   * @param {number} features How long the lists are.
   * @returns {Node}
   */
  sum(row, features) {
    const { operation } = row;
    const [a, b] = row.args;
    const sum = (/** @type {Node} */ node) => this.sum(node, features);
    if (joinsRows(row, "KS_OP_MULTIPLY")) return this.node("KS_OP_DOT");
    if (joinsRows(row, "KS_OP_MIN")) return this.node("KS_OP_OVERLAP");
    if (operation === "KS_OP_MULTIPLY" && !a.isRow) return this.apply(operation, a, sum(b));
    if ((operation === "KS_OP_MULTIPLY" || operation === "KS_OP_DIVIDE") && !b.isRow)
      return this.apply(operation, sum(a), b);
    if (operation !== "KS_OP_SQUARE" && operation !== "KS_OP_ABS") return this.node("KS_OP_SUM", [row]);

    if (joinsRows(a, "KS_OP_SUBTRACT"))
      return this.node(operation === "KS_OP_ABS" ? "KS_OP_MANHATTAN" : "KS_OP_SQUARES");
    if (a.operation !== "KS_OP_DIVIDE") return this.node("KS_OP_SUM", [row]);
    const [top, scale] = a.args;
    if (!scale.isRow)
      return this.apply("KS_OP_DIVIDE", sum(this.apply(operation, top)), this.apply(operation, scale));
    const isFixedList = scale.operation === "KS_OP_LIST" && scale.place >= this.tuned;
    if (operation === "KS_OP_ABS" || !isFixedList || !joinsRows(top, "KS_OP_SUBTRACT"))
      return this.node("KS_OP_SUM", [row]);
    const place = this.numbers.length;
    for (const length of this.numbers.slice(scale.place, scale.place + features))
      this.numbers.push(1 / (length * length));
    return this.node("KS_OP_WEIGHTED", [], place);
  }

  /**
   * One feature of a row.
   * @param {Node} row
   * @param {number} feature
   * @returns {Node}
   */
  at(row, feature) {
    if (!row.isRow) return row;
    if (row.operation === "KS_OP_LIST") return this.node("KS_OP_NUMBER", [], row.place + feature);
    if (row.args.length === 0)
      return this.node(row.operation === "KS_OP_X" ? "KS_OP_X_AT" : "KS_OP_Z_AT", [], feature);
    return this.node(
      row.operation,
      row.args.map((arg) => this.at(arg, feature)),
    );
  }
}
