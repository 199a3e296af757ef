// Calls the C core, and turns whatever goes wrong there into an error with a remedy.
import { call, Status } from "../wasm/call.js";
import { dropInstance } from "../wasm/instance.js";
import { counted, KernelscopeError } from "./errors.js";
import { SCALE_FEATURES } from "./remedies.js";

/**
 * @import { Signatures } from "../generated/bindings.js"
 * @import { Argument } from "../wasm/call.js"
 */

export { output, outputPart, updated } from "../wasm/call.js";
export { enumValue, fromStruct, toStruct, toStructs } from "../wasm/structs.js";

/**
 * @template {unknown[]} List
 * @typedef {List extends [...infer First, unknown] ? First : never} Leading All but the last argument.
 */

/** Past this condition number, fewer than three digits of a fit can be trusted. */
export const LARGEST_CONDITION = 1e13;

/** @param {string} job */
export const tooLarge = (job) =>
  new KernelscopeError(
    "too-large",
    `${job} is too large: it needs more than the 1 GiB of memory that one step may use.`,
    { values: { cause: "memory" }, remedies: [{ action: "less-data" }] },
  );

export const overflow = () =>
  new KernelscopeError("overflow", "The arithmetic overflowed.", {
    remedies: [
      SCALE_FEATURES,
      { action: "scale-target" },
      { action: "lower", param: "degree" },
      { action: "lower", param: "gamma" },
    ],
  });

/** @param {unknown} [cause] */
export const outOfMemory = (cause) =>
  new KernelscopeError("out-of-memory", "This device ran out of memory.", {
    cause,
    remedies: [{ action: "less-data" }, { action: "free-memory" }],
  });

/**
 * @param {number} status
 * @param {string} name
 * @param {Argument[]} args
 */
function statusError(status, name, args) {
  switch (status) {
    case Status.tooLarge: {
      const [X] = args.flatMap((value) =>
        value && typeof value === "object" && "rows" in value ? value : [],
      );
      return tooLarge(X ? `A job of ${counted(X.rows, "row")} and ${counted(X.cols, "column")}` : "This job");
    }
    case Status.noMemory:
      return outOfMemory();
    case Status.notFinite:
      return overflow();
    case Status.undefined:
      return new KernelscopeError(
        "undefined-formula",
        "The formula is not a finite number on some rows. Look for a division by zero, the log or root of a " +
          "negative number, or a power or exp that overflows.",
      );
    case Status.noConvergence:
      return new KernelscopeError("no-convergence", "A matrix decomposition did not converge.", {
        remedies: [SCALE_FEATURES],
      });
    default:
      return new KernelscopeError(
        "internal",
        `The core refused the arguments of ${name}. Please report this.`,
      );
  }
}

/**
 * @param {unknown} cause
 * @param {string} name
 */
function engineError(cause, name) {
  if (typeof WebAssembly === "undefined" || cause instanceof WebAssembly.CompileError) {
    return new KernelscopeError(
      "no-wasm-simd",
      "kernelscope needs WebAssembly with SIMD, which is missing or blocked here. Use Chrome 91, Firefox 89, " +
        "Safari 16.4, Node 20 or later; a content security policy must allow 'wasm-unsafe-eval'.",
      { cause },
    );
  }
  if (cause instanceof RangeError) return outOfMemory(cause);
  return new KernelscopeError(
    "internal",
    `The core stopped in ${name} and has been restarted. Try again, and please report this.`,
    { cause },
  );
}

/**
 * Runs a function of `csrc/api`. Wrap the arguments that it writes in `output` or `updated`.
 * @template {keyof Signatures} Name
 * @param {Name} name
 * @param {Signatures[Name]} args
 */
export function compute(name, ...args) {
  let status;
  try {
    status = call(name, args);
  } catch (cause) {
    dropInstance();
    throw engineError(cause, name);
  }
  if (status !== Status.ok) throw statusError(status, name, args);
}
