// The core's declarations as types, so that tsc checks each call of `compute` against the C.
import { coreApi } from "../lib/core-api.js";

/** @import { Definition, Parameter } from "../lib/core-api.js" */

/** @type {Record<string, string | undefined>} */
const ARRAYS = { double: "Float64Array", int32_t: "Int32Array", uint32_t: "Uint32Array" };
/** @type {Record<string, string | undefined>} */
const VALUES = {
  double: "number",
  size_t: "number",
  uint32_t: "number",
  bool: "boolean",
  ks_matrix: "Matrix",
};

/** @param {Parameter} parameter @param {Map<string, Definition>} definitions */
function valueType({ type, isPointer }, definitions) {
  const definition = definitions.get(type);
  if (!isPointer) return definition?.kind === "enum" ? "number" : VALUES[type];
  return definition?.isShared ? `Struct<"${type}">` : ARRAYS[definition?.firstType ?? type];
}

/** @param {Parameter} parameter @param {Map<string, Definition>} definitions */
function labelledType(parameter, definitions) {
  const { name, isWritten, isOptional } = parameter;
  const type = valueType(parameter, definitions);
  if (!type) throw new Error(`${parameter.type} ${name} cannot cross to JavaScript. See csrc/api/export.h.`);
  return `${name}: ${isWritten ? `Written<${type}>` : type}${isOptional ? " | null" : ""}`;
}

export default async function generateBindings() {
  const { functions, definitions } = coreApi();
  /** @param {Definition["kind"]} wanted */
  const shared = (wanted) =>
    [...definitions]
      .filter(([, { kind, isShared }]) => isShared && kind === wanted)
      .map(([name, { members }]) => `  ${name}: ${JSON.stringify(members)},`);
  const signatures = functions.map(
    ({ name, parameters }) =>
      ` * @property {[${parameters.map((one) => labelledType(one, definitions)).join(", ")}]} ${name}`,
  );
  const lines = [
    "// Read from csrc/ by `npm run generate`. Do not edit.",
    '/** @import { Matrix, Struct, Written } from "../wasm/call.js" */',
    "",
    "/**",
    " * The arguments of each function in csrc/api.",
    " * @typedef {object} Signatures",
    ...signatures,
    " */",
    "",
    "export const STRUCT_FIELDS = /** @type {const} */ ({",
    ...shared("struct"),
    "});",
    "",
    "export const ENUM_MEMBERS = /** @type {const} */ ({",
    ...shared("enum"),
    "});\n",
  ];
  return { "js/generated/bindings.js": lines.join("\n") };
}
