// Finds a tool, or installs it with the package manager at hand.
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { Failure, isExecutable, onPath, report, run } from "./process.js";

/**
 * @typedef {object} Tool
 * @property {string} title
 * @property {string} setting The environment variable that names the program to use, unchecked.
 * @property {string[]} commands Its names on PATH. The first is also its name in a conda environment.
 * @property {(path: string) => boolean} usable Whether a copy on PATH will do.
 * @property {{ name: string, packages: string[] }} [conda] An environment of conda-forge packages that has it.
 * @property {string[]} [apt] The Debian packages that have it.
 * @property {string[]} [locations] Where it is installed off PATH.
 * @property {string} [byHand] How else to get it.
 */

export const CACHE = resolve(
  process.env.KERNELSCOPE_CACHE ||
    join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "kernelscope"),
);

/**
 * The tool's program in the cache, if its environment holds every package at the version asked for.
 * @param {Tool} tool
 */
function cached({ conda, commands }) {
  if (!conda) return undefined;
  const records = join(CACHE, conda.name, "conda-meta");
  const installed = existsSync(records) ? readdirSync(records) : [];
  const complete = conda.packages.every((spec) => {
    const [name, version] = spec.split("=");
    const record = new RegExp(`^${name}-${version ? `${version}[.-]` : "\\d"}`);
    return installed.some((file) => record.test(file));
  });
  return complete ? join(CACHE, conda.name, "bin", commands[0]) : undefined;
}

/** @param {Tool} tool */
function find(tool) {
  const candidates = [...onPath(...tool.commands), ...(tool.locations ?? []).filter(isExecutable)];
  return candidates.find(tool.usable) ?? cached(tool);
}

/** @param {Tool} tool */
async function installWithConda({ conda, title }) {
  // A shell usually has these as functions, and then only the variables name the programs.
  const hinted = [process.env.MAMBA_EXE, process.env.CONDA_EXE].flatMap((path) => path || []);
  const [manager] = [...onPath("micromamba", "mamba", "conda"), ...hinted];
  if (!conda || !manager) return;
  const prefix = join(CACHE, conda.name);
  const verb = existsSync(join(prefix, "conda-meta")) ? "install" : "create";
  console.error(`Installing ${title} from conda-forge into ${prefix}...`);
  const options = ["--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  await run(manager, [verb, ...options, ...conda.packages], { quiet: true });
}

/** Only as root: a test run never asks for a password. @param {Tool} tool */
async function installWithApt({ apt, title }) {
  const [manager] = onPath("apt-get");
  if (!apt || !manager || process.getuid?.() !== 0) return;
  console.error(`Installing ${title} with apt-get...`);
  const options = { quiet: true, env: { DEBIAN_FRONTEND: "noninteractive" } };
  await run(manager, ["update"], options);
  await run(manager, ["install", "--yes", "--no-install-recommends", ...apt], options);
}

/** @param {Tool} tool */
function advice({ title, setting, conda, apt, byHand }) {
  const ways = [
    conda && `put micromamba, mamba or conda on PATH; the next run then installs ${conda.packages.join(" ")}`,
    apt && `run: sudo apt-get install ${apt.join(" ")}`,
    byHand,
    `set ${setting} to the path of the program`,
  ];
  const list = ways.flatMap((way) => (way ? `\n  - ${way}` : [])).join("");
  return `${title} is needed, and could not be found or installed. Do one of these, then try again:${list}`;
}

/** @type {Promise<unknown>} */
let lastSearch = Promise.resolve();

/**
 * The path of a tool: from its setting, PATH or the cache, in that order, or else newly installed.
 * @param {Tool} tool
 * @returns {Promise<string>}
 */
export function obtain(tool) {
  // One at a time, since a package manager cannot run twice at once.
  const search = lastSearch.then(() => findOrInstall(tool));
  lastSearch = search.catch(() => {});
  return search;
}

/** @param {Tool} tool */
async function findOrInstall(tool) {
  let path = process.env[tool.setting] || find(tool);
  // Distributions keep their browsers patched, so a tool that apt has is taken from there.
  for (const install of [installWithApt, installWithConda]) {
    if (path) break;
    await install(tool).catch(report);
    path = find(tool);
  }
  if (!path) throw new Failure(advice(tool));
  // Later calls, and child processes, need not search again.
  process.env[tool.setting] = path;
  return path;
}
