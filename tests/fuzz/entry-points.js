// The functions that the core exports, read from csrc/api, and the C that calls one by its number.
import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../../csrc/api/", import.meta.url);

function typeOf(parameter) {
  if (parameter.includes("*")) return "void *";
  const [type] = parameter.trim().split(/\s+/);
  return type.startsWith("ks_") && type !== "ks_matrix" ? "int" : type; // the other ks_ types are enums
}

export const entryPoints = readdirSync(folder)
  .filter((name) => name.endsWith(".c"))
  .flatMap((name) => [
    ...readFileSync(new URL(name, folder), "utf8").matchAll(/^KS_EXPORT\((\w+),([^)]*)\)/gm),
  ])
  .map(([, name, parameters]) => ({ name, types: parameters.split(",").map(typeOf) }));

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
