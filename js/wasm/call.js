// One call into the core: copy in, run, copy out. The only code that sees a pointer.
import { commit, currentInstance, dropInstance, MEMORY_LIMIT } from "./instance.js";

/** The values of `ks_status`. */
export const Status = {
  ok: 0,
  badArgument: 1,
  tooLarge: 2,
  noMemory: 3,
  notFinite: 4,
  noConvergence: 5,
  undefined: 6,
};

/** An instance that has grown past this is dropped after the call. */
const KEPT_BYTES = 2 ** 27;
/** Room for a `ks_arena` or a `ks_matrix`, and the alignment of every block. */
const SLOT_BYTES = 64;

/**
 * @typedef {Float64Array | Int32Array | Uint32Array | Uint8Array} Values
 * @typedef {{ rows: number, cols: number, data: Float64Array }} Matrix
 * @typedef {Values | Matrix} Block
 * @typedef {{ block: Block, copyIn: boolean, copyOut: boolean, stride?: number }} Transfer
 * @typedef {number | boolean | null | Block | Transfer} Argument
 */
/**
 * @template {Block} T
 * @typedef {{ block: T, copyIn: boolean, copyOut: true, stride?: number }} Written
 */
/**
 * @template {string} Name
 * @typedef {Float64Array & { struct: Name }} Struct Made by `toStruct`. The tag exists for tsc alone.
 */

/**
 * Marks an argument that the core fills. The core must write every element: it does not start as zeros.
 * @template {Block} T
 * @param {T} block
 * @returns {Written<T>}
 */
export const output = (block) => ({ block, copyIn: false, copyOut: true });

/**
 * An `output` that is part of a larger matrix. The core sees the part alone.
 * @param {{ cols: number, data: Float64Array }} matrix
 * @param {{ top: number, left: number, rows: number, cols: number }} part
 * @returns {Written<Matrix>}
 */
export const outputPart = ({ cols: stride, data }, { top, left, rows, cols }) => ({
  ...output({ rows, cols, data: data.subarray(top * stride + left) }),
  stride,
});

/**
 * Marks an argument that the core reads and then changes.
 * @template {Block} T
 * @param {T} block
 * @returns {Written<T>}
 */
export const updated = (block) => ({ block, copyIn: true, copyOut: true });

/** @param {number} bytes */
const aligned = (bytes) => Math.ceil(bytes / SLOT_BYTES) * SLOT_BYTES;

/** @param {Block} block */
function bytesOf(block) {
  const values = "data" in block ? block.data : block;
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}

/** @param {Block} block */
const sizeOf = (block) =>
  "data" in block ? block.rows * block.cols * Float64Array.BYTES_PER_ELEMENT : block.byteLength;

/**
 * @param {ArrayBuffer} memory
 * @param {number} address
 * @param {Transfer} transfer
 */
function copyBack(memory, address, { block, stride }) {
  if (!stride || !("data" in block))
    return bytesOf(block).set(new Uint8Array(memory, address, sizeOf(block)));
  const rowBytes = block.cols * Float64Array.BYTES_PER_ELEMENT;
  for (let row = 0; row < block.rows; row++) {
    block.data.set(new Float64Array(memory, address + row * rowBytes, block.cols), row * stride);
  }
}

/**
 * Gives each block an address from `start` on. A matrix's `ks_matrix` goes in the slot before its values.
 * @param {Argument[]} args
 * @param {number} start
 */
function layOut(args, start) {
  /** @type {{ transfer: Transfer, address: number }[]} */
  const placed = [];
  let end = start;
  const words = args.map((argument) => {
    if (argument === null || typeof argument !== "object") return Number(argument);
    const transfer = "block" in argument ? argument : { block: argument, copyIn: true, copyOut: false };
    const address = end + SLOT_BYTES;
    placed.push({ transfer, address });
    end = address + aligned(sizeOf(transfer.block));
    return "data" in transfer.block ? address - SLOT_BYTES : address;
  });
  return { words, placed, end };
}

/**
 * Runs an exported function. Outputs are copied back only if it succeeds.
 * @param {string} name
 * @param {Argument[]} args
 * @returns {number} A `Status`.
 */
export function call(name, args) {
  const { memory, functions, heapStart } = currentInstance();
  if (functions[name]?.length !== args.length + 1) {
    throw new TypeError(`The core has no function ${name} of ${args.length} arguments.`);
  }
  const arena = aligned(heapStart);
  const { words, placed, end } = layOut(args, arena + SLOT_BYTES);
  if (end > MEMORY_LIMIT) return Status.tooLarge;
  if (!commit(memory, end)) return Status.noMemory;

  const before = memory.buffer;
  for (const { transfer, address } of placed) {
    const { block } = transfer;
    if (transfer.copyIn) new Uint8Array(before, address).set(bytesOf(block));
    if ("data" in block) {
      new Uint32Array(before, address - SLOT_BYTES).set([address, block.rows, block.cols, block.cols]);
    }
  }
  functions.open_arena(arena, end, MEMORY_LIMIT - end, before.byteLength - end);
  const status = functions[name](arena, ...words);

  // Growth detaches `before`, so the buffer is looked up again.
  const after = memory.buffer;
  for (const { transfer, address } of placed) {
    if (transfer.copyOut && status === Status.ok) copyBack(after, address, transfer);
  }
  if (after.byteLength > KEPT_BYTES) dropInstance();
  return status;
}
