// The structs and enums that the C marks KS_SHARED, by the names that it gives their members.
import { ENUM_MEMBERS, STRUCT_FIELDS } from "../generated/bindings.js";

/** @import { Struct } from "./call.js" */

/**
 * @template {keyof typeof STRUCT_FIELDS} Name
 * @typedef {Record<(typeof STRUCT_FIELDS)[Name][number], number>} Fields
 */

/**
 * @template {keyof typeof STRUCT_FIELDS} Name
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
 * @template {keyof typeof STRUCT_FIELDS} Name
 * @param {Name} name
 * @param {Struct<Name>} struct
 */
export function fromStruct(name, struct) {
  /** @type {readonly string[]} */
  const order = STRUCT_FIELDS[name];
  return /** @type {Fields<Name>} */ (Object.fromEntries(order.map((field, i) => [field, struct[i]])));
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
