// What a program can rely on by name: exports, their members, the models' defaults, and the command's flags.
import * as library from "../../js/index.js";
import { run } from "./process.js";
import { readText } from "./project.js";

export const RELEASED_NAMES = "tests/fixtures/released-names.txt";

export const releasedNames = () => (readText(RELEASED_NAMES) ?? "").split("\n").filter(Boolean);

const OF_ANY_FUNCTION = new Set(["arguments", "caller", "constructor", "length", "name", "prototype"]);

/**
 * Inherited ones too, since a caller cannot tell them from the object's own.
 * @param {object | undefined} object
 * @returns {string[]}
 */
function membersOf(object) {
  if (!object || object === Object.prototype || object === Function.prototype) return [];
  const own = Object.getOwnPropertyNames(object).filter(
    (name) => !name.startsWith("_") && !OF_ANY_FUNCTION.has(name),
  );
  return [...own, ...membersOf(Object.getPrototypeOf(object))];
}

function libraryNames() {
  return Object.entries(/** @type {Record<string, any>} */ (library)).flatMap(([name, exported]) => [
    name,
    ...membersOf(exported).map((member) => `${name}.${member}`),
    ...membersOf(exported.prototype).map((member) => `${name}#${member}`),
    ...Object.entries(exported._definition?.schema ?? {}).map(
      ([parameter, entry]) => `${name} ${parameter}=${JSON.stringify(entry.default)}`,
    ),
  ]);
}

/** The commands and flags that the help lists. */
async function commandNames() {
  const help = (/** @type {string[]} */ ...words) =>
    run(process.execPath, ["js/cli/main.js", ...words, "--help"], { quiet: true });
  const commands = (await help()).match(/(?<=^ {2})(?!help\b)\w+/gm) ?? [];
  const flags = [[], ...commands.map((command) => [command])].map(async (words) => {
    const listed = (await help(...words)).match(/(?<=^ {2}(-\w, )?)--?[\w-]+/gm) ?? [];
    return listed.map((flag) => ["kernelscope", ...words, flag].join(" "));
  });
  return (await Promise.all(flags)).flat();
}

export const publicNames = async () => [...libraryNames(), ...(await commandNames())];
