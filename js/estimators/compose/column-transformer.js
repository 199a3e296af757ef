import { counted, KernelscopeError, show, suggest, within } from "../../core/errors.js";
import { Estimator } from "../../core/estimator.js";
import { isList, isRecord, toMatrix } from "../../core/input.js";
import { findKey } from "../../core/keys.js";
import { Matrix, rowOf, takeColumns } from "../../core/matrix.js";
import { choice, resolveOptions } from "../../core/schema.js";
import { damaged, decodeState } from "../../core/state.js";
import { weightSchema } from "../../core/weights.js";
import { offers, saveHeld, typeOf, withHeld } from "./delegate.js";
import { fitTransform, takesWeights, undoOnFailure } from "./fit-step.js";
import { nameSteps } from "./replace-steps.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { AnyEstimator, Definition, SavedModel } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { WeightOptions } from "../../core/weights.js"
 * @import { Model } from "./delegate.js"
 */

/**
 * @typedef {Model | "passthrough" | "drop"} Treatment
 * @typedef {readonly [name: string, transformer: Treatment, columns: readonly number[]]} Part
 * @typedef {readonly [string, Treatment, ArrayLike<number>] | readonly [Treatment, ArrayLike<number>]} PartLike
 */

const schema = {
  remainder: choice({
    default: "drop",
    choices: ["drop", "passthrough"],
    help: "What happens to the columns that no transformer is given.",
  }),
};

/** @param {string} problem */
const badParts = (problem) => new KernelscopeError("invalid-option", `ColumnTransformer: ${problem}`);

/**
 * @param {any} entry
 * @param {number} i
 * @returns {[Treatment, readonly number[]]}
 */
function checkPart(entry, i) {
  if (!Array.isArray(entry) || entry.length < 2 || entry.length > 3) {
    throw badParts(`transformers[${i}] is ${show(entry)}. Give [name, transformer, columns].`);
  }
  const [transformer, columns] = entry.slice(-2);
  const isTransformer =
    typeof transformer?.fit === "function" &&
    typeof transformer.clone === "function" &&
    offers(transformer, "transform");
  if (!isTransformer && transformer !== "passthrough" && transformer !== "drop") {
    throw badParts(
      `transformers[${i}] holds ${transformer?.fit ? `a ${typeOf(transformer)}` : show(transformer)}. ` +
        'Give a transformer, "passthrough" or "drop".',
    );
  }
  const listed = isList(columns) ? Array.from(columns) : [undefined];
  if (!listed.every((column) => Number.isSafeInteger(column) && Number(column) >= 0)) {
    throw badParts(`the columns of transformers[${i}] must be a list of positions from 0, such as [0, 2].`);
  }
  return [transformer, Object.freeze(listed.map(Number))];
}

/**
 * @param {unknown} entries
 * @returns {readonly Part[]}
 */
function checkParts(entries) {
  if (!Array.isArray(entries) || entries.length === 0) {
    throw badParts('give a list of one or more entries, such as ["numbers", new StandardScaler(), [0, 1]].');
  }
  const parts = Array.from(entries, checkPart);
  const defaults = nameSteps(parts.map(([held]) => (typeof held === "string" ? held : typeOf(held))));
  const names = entries.map((entry, i) => (entry.length === 3 ? entry[0] : defaults[i]));
  for (const [i, name] of names.entries()) {
    if (
      typeof name !== "string" ||
      !name ||
      name.includes("__") ||
      [...names.slice(0, i), "remainder"].includes(name)
    ) {
      throw badParts(`transformers[${i}] is named ${show(name)}. Give a name of its own, without "__".`);
    }
    const [held] = parts[i];
    if (typeof held !== "string" && parts.findIndex(([other]) => other === held) < i) {
      throw badParts(`transformers[${i}] holds the same object as an earlier entry. Use a clone.`);
    }
  }
  return Object.freeze(parts.map((part, i) => Object.freeze(/** @type {Part} */ ([names[i], ...part]))));
}

/** @param {Matrix[]} blocks */
function sideBySide(blocks) {
  const width = blocks.reduce((sum, { cols }) => sum + cols, 0);
  const joined = new Matrix(blocks[0].rows, width);
  let first = 0;
  for (const block of blocks) {
    for (let i = 0; i < joined.rows; i++) joined.data.set(rowOf(block, i), i * width + first);
    first += block.cols;
  }
  return joined;
}

/**
 * Gives each transformer its own columns, and sets the results side by side. Like a Pipeline, it fits the very
 * objects that it was given, and its `params` include theirs, under keys like `numbers__strategy`.
 * @extends {Estimator<any, {}>}
 */
export class ColumnTransformer extends Estimator {
  /** @type {Definition} */
  static _definition = {
    type: "ColumnTransformer",
    title: "Transform by column",
    role: "composite",
    schema,
    layout: {},
  };

  /**
   * @param {readonly PartLike[]} transformers Each is `[name, transformer, columns]`. Without a name, it takes its
   *   lower-cased class's.
   * @param {{ remainder?: "drop" | "passthrough" }} [options]
   */
  constructor(transformers, options) {
    super(options);
    /** @readonly @type {readonly Part[]} */
    this.transformers = checkParts(transformers);
    /** @readonly @type {Readonly<Record<string, any>>} */
    this.namedTransformers = Object.freeze(
      Object.fromEntries(this.transformers.map(([name, held]) => [name, held])),
    );
    const inner = this.#models.flatMap(([name, model]) =>
      Object.entries(model.params ?? {}).map(([key, value]) => [`${name}__${key}`, value]),
    );
    /** @type {Readonly<Record<string, any>>} */
    this.params = Object.freeze({ remainder: options?.remainder ?? "drop", ...Object.fromEntries(inner) });
  }

  /** @returns {Definition["role"]} */
  get _role() {
    return "transformer";
  }

  get _acceptsMissing() {
    return this.#models.some(([, model]) => model._acceptsMissing ?? true);
  }

  get _takesWeights() {
    return this.#models.some(([, model]) => takesWeights(model));
  }

  /** The estimators that a fit changes, at any depth. */
  get _held() {
    return this.#models.flatMap(([, model]) => withHeld(model));
  }

  /**
   * @param {MatrixLike} X
   * @param {unknown} [y]
   * @param {WeightOptions} [options]
   * @returns {this}
   */
  fit(X, y, options) {
    this.fitTransform(X, y, options);
    return this;
  }

  /**
   * @param {MatrixLike} X
   * @param {unknown} [y]
   * @param {WeightOptions} [options]
   * @returns {Matrix}
   */
  fitTransform(X, y, options) {
    const { sampleWeight } = resolveOptions("fit", weightSchema, options);
    const rows = this._trainingRows(X);
    const weights = this._trainingWeights(sampleWeight, rows.rows);
    const result = undoOnFailure(this._held, () =>
      this.#apply(rows, (model, block) => fitTransform(model, block, y, weights)),
    );
    this._state = { nFeaturesIn: rows.cols };
    this.warnings = this.#active(rows.cols).flatMap(([name, held]) =>
      (typeof held === "string" ? [] : (held.warnings ?? [])).map((/** @type {Warning} */ doubt) =>
        within(`Among the columns of ${show(name)}: `, doubt, { part: name }),
      ),
    );
    return result;
  }

  /**
   * @param {MatrixLike} X
   * @returns {Matrix}
   */
  transform(X) {
    return this.#apply(this._rows(X), (model, block) => model.transform(block));
  }

  /**
   * An unfitted copy. A key is `remainder`, `numbers__strategy`, or a bare name, which goes to the last transformer
   * that has it.
   * @param {Record<string, unknown>} [overrides]
   * @returns {this}
   */
  clone(overrides = {}) {
    if (!isRecord(overrides)) throw badParts(`the overrides are ${show(overrides)}. Give { name: value }.`);
    const { remainder = this.params.remainder, ...inner } = overrides;
    const keys = Object.keys(this.params);
    const changes = Object.entries(inner).map(([key, value]) => {
      const full = findKey(keys, key);
      if (full !== undefined) return { full, value };
      const message = `ColumnTransformer has no option ${show(key)}. ${suggest(key, keys)}`;
      throw new KernelscopeError("unknown-option", message);
    });
    const parts = this.transformers.map(([name, held, columns]) => {
      const own = changes
        .filter(({ full }) => full.startsWith(`${name}__`))
        .map(({ full, value }) => [full.slice(name.length + 2), value]);
      return [name, typeof held === "string" ? held : held.clone(Object.fromEntries(own)), columns];
    });
    const Class = /** @type {new (parts: unknown, options: unknown) => this} */ (this.constructor);
    return new Class(parts, { remainder });
  }

  /** @returns {SavedModel} */
  toJSON() {
    const transformers = this.transformers.map(([name, held, columns]) => [
      name,
      typeof held === "string" ? held : saveHeld(held),
      [...columns],
    ]);
    return this._saved({ transformers, remainder: this.params.remainder }, this._state && { ...this._state });
  }

  /**
   * @param {SavedModel} saved
   * @param {(saved: unknown) => AnyEstimator} restore
   */
  static _restore({ params: { transformers, ...options }, state }, restore) {
    if (!Array.isArray(transformers) || !transformers.every((part) => part?.length === 3 && isList(part))) {
      throw damaged("params.transformers is not a list of [name, transformer, columns]");
    }
    const parts = transformers.map(([name, held, columns]) => [
      name,
      typeof held === "string" ? held : restore(held),
      columns,
    ]);
    const restored = new ColumnTransformer(/** @type {any} */ (parts), options);
    if (state === null) return restored;
    restored._state = /** @type {any} */ (decodeState(restored._layout, state));
    restored._checkState();
    return restored;
  }

  _checkState() {
    for (const [name, held, columns] of this.transformers) {
      const inRange = columns.every((column) => column < this.nFeaturesIn);
      const unfitted = typeof held === "string" || columns.length === 0;
      if (!inRange || !(unfitted || held.nFeaturesIn === columns.length)) {
        throw damaged(`${show(name)} was not fitted on its columns`);
      }
    }
  }

  /**
   * @param {readonly string[]} names
   * @returns {string[]}
   */
  _featureNames(names) {
    return this.#active(names.length).flatMap(([, held, columns]) => {
      const own = columns.map((column) => names[column]);
      return typeof held === "string" ? own : (held._featureNames?.(own) ?? own);
    });
  }

  /** The entries that hold an estimator. */
  get #models() {
    return /** @type {[string, Model, number[]][]} */ (
      this.transformers.filter(([, held]) => typeof held !== "string")
    );
  }

  /**
   * The entries that add columns to the result, the remainder included.
   * @param {number} width
   */
  #active(width) {
    const taken = new Set(this.transformers.flatMap(([, , columns]) => columns));
    const beyond = [...taken].find((column) => column >= width);
    if (beyond !== undefined) {
      throw new KernelscopeError(
        "shape-mismatch",
        `ColumnTransformer is given column ${beyond}, but X has ${counted(width, "column")}. Count columns from 0.`,
      );
    }
    const rest = Array.from({ length: width }, (_, column) => column).filter((column) => !taken.has(column));
    /** @type {Part[]} */
    const parts = [...this.transformers, ["remainder", this.params.remainder, rest]];
    return parts.filter(([, held, columns]) => held !== "drop" && columns.length > 0);
  }

  /**
   * @param {Matrix} X
   * @param {(model: Model, block: Matrix) => MatrixLike} run
   */
  #apply(X, run) {
    const blocks = this.#active(X.cols).map(([name, held, columns]) => {
      const block = takeColumns(X, columns);
      if (typeof held === "string") return block;
      const gap = held._acceptsMissing === false ? block.data.findIndex(Number.isNaN) : -1;
      if (gap >= 0) {
        throw new KernelscopeError(
          "not-finite",
          `X[${Math.floor(gap / block.cols)}][${columns[gap % block.cols]}] is NaN, which ${show(name)} does not ` +
            "accept. Make it a Pipeline that starts with a SimpleImputer.",
        );
      }
      return toMatrix(run(held, block), { name: `The result of ${show(name)}`, allowMissing: true });
    });
    if (blocks.length === 0) throw badParts('no column is left. Name some, or set remainder: "passthrough".');
    return sideBySide(blocks);
  }
}
