// js/wasm/call.js, which also writes each call to a tape for replay.c.
import { call as callCore } from "../../js/wasm/call.js";
import { entryPoints } from "./entry-points.js";

export * from "../../js/wasm/call.js";

export const tape = { pieces: [], names: [] };

const numbers = (...values) => Buffer.from(Float64Array.from(values).buffer);

function describe(argument) {
  if (argument === null || typeof argument !== "object") return [numbers(0, argument, 0, 0, 0, 0, 0)];
  const { block, copyIn, copyOut } = "block" in argument ? argument : { block: argument, copyIn: true };
  const { buffer, byteOffset, byteLength } = block.data ?? block;
  const head = numbers(1, 0, block.rows ?? 0, block.cols ?? 0, byteLength, copyIn, copyOut ?? false);
  return copyIn ? [head, new Uint8Array(buffer, byteOffset, byteLength).slice()] : [head];
}

export function call(name, args) {
  const entry = entryPoints.findIndex((point) => point.name === name);
  tape.names.push(name);
  tape.pieces.push(numbers(entry, args.length), ...args.flatMap(describe));
  return callCore(name, args);
}
