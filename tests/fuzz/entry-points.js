// The functions that the core exports, read from csrc/api, and the C that calls one by its number.
import { coreApi } from "../../scripts/lib/core-api.js";

const { functions, definitions } = coreApi();

function typeOf({ type, isPointer }) {
  if (isPointer) return "void *";
  return definitions.get(type)?.kind === "enum" ? "int" : type;
}

export const entryPoints = functions.map(({ name, parameters }) => ({ name, types: parameters.map(typeOf) }));

const argumentOf = (type, i) =>
  ({ ks_matrix: `given[${i}].matrix`, "void *": `given[${i}].matrix.data` })[type] ??
  `(${type})given[${i}].number`;

export const dispatcher = [
  ...entryPoints.map(({ name, types }) => `ks_status ks_api_${name}(ks_arena *, ${types.join(", ")});`),
  `static const char *const ENTRY_NAMES[] = {${entryPoints.map(({ name }) => `"${name}"`).join(", ")}};`,
  "static ks_status enter(size_t entry, ks_arena *arena, const argument *given) {",
  ...entryPoints.map(
    ({ name, types }, entry) =>
      `  if (entry == ${entry}) return ks_api_${name}(arena, ${types.map(argumentOf).join(", ")});`,
  ),
  "  abort();",
  "}\n",
].join("\n");
