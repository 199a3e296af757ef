import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { KernelscopeError } from "../core/errors.js";
import { parseJson } from "../experiment/format/index.js";
import { readFile } from "../experiment/read-file-node.js";

/**
 * A UTF-8 file's text, without its byte-order mark.
 * @param {string} path
 */
export async function readText(path) {
  const bytes = await readFile(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new KernelscopeError("undecodable-text", "The file is not UTF-8 text. Save it as UTF-8.");
  }
}

/** @param {string} path */
export const readJson = async (path) => parseJson(await readText(path));

/**
 * An experiment's file, and the data files that it names.
 * @param {string} file
 * @param {import("../experiment/format/index.js").Experiment} experiment
 */
export const inputsOf = (file, experiment) => [
  file,
  ...[experiment, ...experiment.variants].flatMap(({ data }) =>
    data?.file ? resolve(dirname(file), data.file) : [],
  ),
];

/**
 * @param {string} flag
 * @param {string} output
 * @param {string[]} inputs
 */
export function refuseOverwrite(flag, output, inputs) {
  // Real paths, since a link, or another letter case on some disks, can name the same file.
  const found = inputs.filter((input) => existsSync(input)).map((input) => realpathSync.native(input));
  if (!existsSync(output) || !statSync(output).isFile() || !found.includes(realpathSync.native(output)))
    return;
  throw new KernelscopeError(
    "invalid-option",
    `${flag} would overwrite the input ${output}. Name a new file.`,
  );
}

/**
 * Writes a file whole or not at all, making its folder if need be.
 * @param {string} path
 * @param {string | Uint8Array} content
 */
export function writeWhole(path, content) {
  const draft = `${path}.${process.pid}.tmp`;
  // With a listener, Ctrl-C waits for the synchronous lines below, so that no draft is left behind.
  const stop = () => process.exit(130);
  process.on("SIGINT", stop);
  try {
    // Renaming would replace a device, such as /dev/stdout, with a plain file.
    if (existsSync(path) && !statSync(path).isFile()) return writeFileSync(path, content);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, content);
    renameSync(draft, path);
  } catch (cause) {
    if (existsSync(draft)) rmSync(draft);
    const reason = /** @type {Error} */ (cause).message.replace(/^\w+: |, \w+( '.*)?$/g, "");
    throw new KernelscopeError("unwritable-file", `Cannot write ${path}: ${reason}. Choose another path.`, {
      cause,
    });
  } finally {
    setImmediate(() => process.off("SIGINT", stop));
  }
}

/**
 * The path of a file that `npm run build` writes to dist/.
 * @param {string} name
 */
export function builtFile(name) {
  const path = fileURLToPath(new URL(`../../dist/${name}`, import.meta.url));
  if (existsSync(path)) return path;
  const root = fileURLToPath(new URL("../..", import.meta.url));
  throw new KernelscopeError("not-built", `The page has not been built. Run "npm run build" in ${root}.`);
}
