// From a syntax tree to a graph: gives names their meaning, and checks what may be a row and what must be a number.
import { counted, nearest, show } from "../core/errors.js";
import { mistake, parseFormula } from "./parse.js";
import { CLOSED_MATERN, ELEMENTWISE, FUNCTIONS, KERNELS, NU_RANGE } from "./vocabulary.js";

/**
 * @import { Graph, Node, Operation } from "./graph.js"
 * @import { Syntax } from "./parse.js"
 * @typedef {Map<string, Node>} Scope
 */

/** @type {Record<string, Operation>} */
const OPERATORS = {
  "+": "KS_OP_ADD",
  "-": "KS_OP_SUBTRACT",
  "*": "KS_OP_MULTIPLY",
  "/": "KS_OP_DIVIDE",
  "^": "KS_OP_POWER",
  negate: "KS_OP_NEGATE",
};

export class Lowering {
  /** @type {Set<Node>} */
  knownKernels = new Set();
  /** The highest feature that is picked by its number. */
  lastFeature = -1;

  /**
   * @param {Graph} graph
   * @param {{ listLength: number | undefined, isKernel: boolean }} context
   */
  constructor(graph, { listLength, isKernel }) {
    this.graph = graph;
    this.listLength = listLength;
    this.isKernel = isKernel;
    /** @type {Record<string, string[]>} */
    this.signatures = { ...FUNCTIONS };
    for (const [name, { args }] of isKernel ? Object.entries(KERNELS) : []) this.signatures[name] = args;
    /** @type {Scope} */
    this.builtIn = new Map([
      ["x", graph.node("KS_OP_X")],
      ["pi", graph.literal(Math.PI)],
    ]);
    if (isKernel) this.builtIn.set("z", graph.node("KS_OP_Z"));
  }

  /** @param {Syntax} syntax @param {Scope} scope @returns {Node} */
  lower(syntax, scope) {
    if (syntax.type === "number") return this.graph.literal(syntax.value);
    if (syntax.type === "name") return scope.get(syntax.name) ?? this.refuseName(syntax, scope);
    if (syntax.type === "call") return this.call(syntax, scope);
    const [a, b] = syntax.args.map((arg) => this.lower(arg, scope));
    if (syntax.type === "operator") return this.graph.apply(OPERATORS[syntax.name], a, b);
    if (!a.isRow)
      throw mistake(syntax, "a single number is given a feature. Only a row has them, as in x[0].");
    if (syntax.index >= (this.listLength ?? Infinity)) {
      throw mistake(syntax, `feature ${syntax.index} is past the end of the lists. They count from 0.`);
    }
    this.lastFeature = Math.max(this.lastFeature, syntax.index);
    return this.graph.at(a, syntax.index);
  }

  /** @param {string} name */
  usage(name) {
    return `${name}(${this.signatures[name].join(", ")})`;
  }

  /** @param {Syntax & { name: string }} syntax @param {Scope} scope @returns {never} */
  refuseName(syntax, scope) {
    const { name } = syntax;
    if (Object.hasOwn(this.signatures, name))
      throw mistake(syntax, `${name} is a function. Write ${this.usage(name)}.`);
    // One letter is as near to any other, so only its case can be a slip; and y is a common name for z.
    const known = [...scope.keys(), ...Object.keys(this.signatures)].filter((one) =>
      name.length > 1 ? one.length > 1 : one.toLowerCase() === name.toLowerCase(),
    );
    const guess = name === "y" && this.isKernel ? "z" : nearest(name, known);
    const remedy = this.isKernel ? "give it a value in kernelParams." : "write a number in its place.";
    const advice = guess
      ? `Did you mean ${show(guess)}? If not, ${remedy}`
      : `Check its spelling, or ${remedy}`;
    throw mistake(syntax, `${show(name)} is not known. ${advice}`, guess);
  }

  /** @param {Syntax & { type: "call" }} syntax @param {Scope} scope @returns {Node} */
  call(syntax, scope) {
    const { graph } = this;
    const { name, start } = syntax;
    const isMatern = name === "matern" && scope.get("sameRow")?.operation === "KS_OP_SAME_ROW";
    if (!isMatern && !Object.hasOwn(this.signatures, name)) {
      const span = { start, end: start + name.length };
      if (scope.has(name))
        throw mistake(span, `${name} is not a function. To multiply, write ${name} * (...).`);
      const guess = name === "ln" ? "log" : nearest(name, Object.keys(this.signatures));
      const advice = guess
        ? `Did you mean ${show(guess)}?`
        : `Choose from ${Object.keys(this.signatures).join(", ")}.`;
      throw mistake(span, `there is no function ${show(name)}. ${advice}`, guess);
    }
    if (!isMatern && syntax.args.length !== this.signatures[name].length) {
      throw mistake(
        syntax,
        `${name} is given ${counted(syntax.args.length, "argument")}. Write ${this.usage(name)}.`,
      );
    }
    const args = syntax.args.map((arg) => this.lower(arg, scope));
    const [a, b] = args;
    if (isMatern) return this.matern(a, b);
    if (Object.hasOwn(KERNELS, name)) return this.kernel(syntax, args);
    if (Object.hasOwn(ELEMENTWISE, name)) return graph.apply(ELEMENTWISE[name], a, b);

    const single = args.findIndex(({ isRow }) => !isRow);
    if (single >= 0) {
      const remedy = name === "norm" ? "For a number, write abs." : "Give it a row, such as x.";
      throw mistake(syntax.args[single], `${name} is given a single number. ${remedy}`);
    }
    if (name === "prod") return graph.node("KS_OP_PRODUCT", [a]);
    const sum = graph.sum(
      name === "sum" ? a : graph.apply("KS_OP_MULTIPLY", a, b ?? a),
      this.listLength ?? 0,
    );
    return name === "norm" ? graph.apply("KS_OP_SQRT", sum) : sum;
  }

  /** @param {string} body @param {[string, Node][]} bindings */
  expand(body, bindings) {
    return this.lower(parseFormula(body), new Map([...this.builtIn, ...bindings]));
  }

  /** @param {Syntax & { type: "call" }} syntax @param {Node[]} args */
  kernel({ name, args: written }, args) {
    const { graph } = this;
    const { args: names, body, takesList } = KERNELS[name];
    for (const [i, arg] of args.entries()) {
      const mayBeList = takesList && i === 0;
      if (mayBeList ? !readsRows(arg) : arg.isConstant) continue;
      const kind = mayBeList ? "a number or a list" : "one number";
      throw mistake(written[i], `the ${names[i]} of ${name} must be ${kind}, with no x or z in it.`);
    }
    const nu = graph.fixedValue(args[1] ?? args[0]) ?? Number.NaN;
    if (name === "Matern" && !(nu >= NU_RANGE.min && nu <= NU_RANGE.max)) {
      throw mistake(
        written[1],
        `nu must be a number from ${NU_RANGE.min} to ${NU_RANGE.max}, such as 1.5, or a name for one.`,
      );
    }
    /** @type {[string, Node][]} */
    const bindings = names.map((one, i) => [one, args[i]]);
    const node = this.expand(body, [...bindings, ["sameRow", graph.node("KS_OP_SAME_ROW")]]);
    if (name === "Matern" || (name === "RationalQuadratic" && args[1].sign > 0)) this.knownKernels.add(node);
    return node;
  }

  /** @param {Node} squares @param {Node} nu */
  matern(squares, nu) {
    const closed = CLOSED_MATERN.get(Number(this.graph.fixedValue(nu)));
    if (!closed) return this.graph.apply("KS_OP_MATERN", squares, nu);
    return this.expand(closed, [
      [
        "t",
        this.expand("sqrt(2 * nu * s)", [
          ["nu", nu],
          ["s", squares],
        ]),
      ],
    ]);
  }
}

/** @param {Node} node @returns {boolean} */
const readsRows = ({ operation, args, isConstant }) =>
  !isConstant && operation !== "KS_OP_LIST" && (args.length === 0 || args.some(readsRows));
