// The structs and enums that the C marks KS_SHARED, by the names that it gives their members.
import { ENUM_MEMBERS, STRUCT_FIELDS } from "../generated/bindings.js";

/**
 * @import { Struct } from "./call.js"
 * @typedef {keyof typeof STRUCT_FIELDS} StructName
 */

/**
 * @template {StructName} Name
 * @typedef {Record<(typeof STRUCT_FIELDS)[Name][number], number>} Fields
 */

/**
 * @template {StructName} Name
 * @param {Name} name
 * @param {Fields<Name>} [fields] Left out for a struct that the core fills.
 * @param {ArrayLike<number>} [rest] The flexible array at its end.
 */
export function toStruct(name, fields, rest = []) {
  /** @type {readonly (keyof Fields<Name>)[]} */
  const order = STRUCT_FIELDS[name];
  const struct = new Float64Array(order.length + rest.length);
  if (fields) struct.set(order.map((field) => fields[field]));
  struct.set(rest, order.length);
  return /** @type {Struct<Name>} */ (struct);
}

/**
 * An array of structs.
 * @template {StructName} Name
 * @param {Name} name
 * @param {Fields<Name>[] | number} list Or how many, for the core to fill.
 */
export function toStructs(name, list) {
  const structs =
    typeof list === "number"
      ? new Float64Array(list * STRUCT_FIELDS[name].length)
      : Float64Array.from(list.flatMap((fields) => [...toStruct(name, fields)]));
  return /** @type {Struct<Name>} */ (structs);
}

/**
 * @template {StructName} Name
 * @param {Name} name
 * @param {Struct<Name>} struct
 * @param {number} [place] In an array of structs.
 */
export function fromStruct(name, struct, place = 0) {
  /** @type {readonly string[]} */
  const order = STRUCT_FIELDS[name];
  /** @type {Record<string, number>} */
  const fields = {};
  for (let i = 0; i < order.length; i++) fields[order[i]] = struct[place * order.length + i];
  return /** @type {Fields<Name>} */ (fields);
}

/**
 * @template {keyof typeof ENUM_MEMBERS} Name
 * @typedef {(typeof ENUM_MEMBERS)[Name][number]} Member
 */

/**
 * @template {keyof typeof ENUM_MEMBERS} Name
 * @param {Name} name
 * @param {Member<Name>} member
 */
export const enumValue = (name, member) =>
  /** @type {readonly string[]} */ (ENUM_MEMBERS[name]).indexOf(member);
