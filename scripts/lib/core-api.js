// Reads the declarations that face JavaScript from the C: exported functions, and structs and enums marked KS_SHARED.
import { listFiles, readText } from "./project.js";

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string} type Without `const` and `*`.
 * @property {boolean} isPointer
 * @property {boolean} isWritten Whether the function hands results back in it.
 * @property {boolean} isOptional
 *
 * @typedef {{ kind: "struct" | "enum", isShared: boolean, firstType: string, members: string[] }} Definition
 */

/** @param {string} declaration @returns {Parameter} */
function readParameter(declaration) {
  /** @type {string[]} */
  const words = declaration.match(/\w+/g) ?? [];
  const [type, name] = words.slice(-2);
  const isPointer = declaration.includes("*");
  const isKept = words.includes("const") || words.includes("KS_SCRATCH");
  return {
    name,
    type: type === "ks_result" ? "ks_matrix" : type,
    isPointer,
    isWritten: isPointer ? !isKept : type === "ks_result",
    isOptional: words.includes("KS_OPTIONAL"),
  };
}

/** @param {string} code Without comments. @returns {[name: string, Definition][]} */
const readDefinitions = (code) =>
  [...code.matchAll(/(KS_SHARED\s+)?typedef (struct|enum) \{([^{}]*)\} (\w+);/g)].map(
    ([, shared, kind, body, name]) => [
      name,
      {
        kind: kind === "enum" ? "enum" : "struct",
        isShared: Boolean(shared),
        firstType: body.match(/\w+/)?.[0] ?? "",
        // A flexible array at the end of a struct is no member: it is whatever follows them.
        members: body.match(/\w+(?=\s*([,;]|$))/g) ?? [],
      },
    ],
  );

/** @param {string} text C source. */
export function readApi(text) {
  const code = text.replace(/\/\/[^\n]*/g, "");
  return {
    functions: [...code.matchAll(/^KS_EXPORT\((\w+),([^)]*)\)/gm)].map(([, name, parameters]) => ({
      name,
      parameters: parameters.split(",").map(readParameter),
    })),
    definitions: new Map(readDefinitions(code)),
  };
}

export const coreApi = () =>
  readApi(
    listFiles("csrc", /\.[ch]$/)
      .map(readText)
      .join("\n"),
  );
