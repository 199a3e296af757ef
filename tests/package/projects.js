// Projects outside the checkout that depend on the package, installed as a user's would be.
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { installPackages, PACKAGE_TOOLS, packInto } from "../../scripts/lib/packages.js";
import { npm, run } from "../../scripts/lib/process.js";
import { ROOT } from "../../scripts/lib/project.js";
import { currentNode } from "../../scripts/lib/tools.js";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "kernelscope-")));
/** The space and the accent catch a file URL that is taken for a path. */
const PROJECT = "my café";
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Any attempt to compile would fail, and any attempt to fetch a tool would leave this folder behind. */
export const TOOL_CACHE = join(scratch, "tools");
export const WITHOUT_TOOLS = { KERNELSCOPE_CACHE: TOOL_CACHE, KERNELSCOPE_EMCC: join(scratch, "no-emcc") };

const INSTALL = ["install", "--no-audit", "--no-fund", "--prefer-offline"];

/** A copy of consumer/. */
function newProject(name) {
  const folder = join(scratch, name);
  cpSync(new URL("consumer", import.meta.url), folder, { recursive: true });
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ name: "consumer", private: true, type: "module" }),
  );
  return folder;
}

async function install(source, ...flags) {
  const folder = newProject(PROJECT);
  await npm([...INSTALL, ...flags, source], {
    cwd: folder,
    env: WITHOUT_TOOLS,
    quiet: true,
  });
  return folder;
}

let environment;

/** One in which `npm` is npm 12, with a Node that it can run on. */
export async function npm12Environment() {
  if (environment) return environment;
  await installPackages(PACKAGE_TOOLS);
  const programs = join(scratch, "bin");
  mkdirSync(programs);
  symlinkSync(await currentNode(), join(programs, "node"));
  symlinkSync(join(ROOT, PACKAGE_TOOLS, "node_modules/npm/bin/npm-cli.js"), join(programs, "npm"));
  environment = { ...WITHOUT_TOOLS, PATH: programs + delimiter + process.env.PATH };
  return environment;
}

export async function installWithNpm12(name, source, ...flags) {
  const folder = newProject(`${PROJECT} ${name}`);
  await run("npm", [...INSTALL, ...flags, source], {
    cwd: folder,
    env: await npm12Environment(),
    quiet: true,
  });
  return folder;
}

/** `npm test` packs once for all the files. One that is run alone packs dist/ as it stands. */
export async function installFromTarball() {
  const { KERNELSCOPE_PACKED } = process.env;
  const packed = KERNELSCOPE_PACKED ? JSON.parse(KERNELSCOPE_PACKED) : await packInto(scratch);
  const { tarball } = packed;
  return { packed, tarball, folder: await install(tarball, "--ignore-scripts") };
}

const IGNORED = /^(\.git|build|dist|js\/parallel\/start\/(package\.json|source\.js))$|node_modules$/;

/** What a fresh clone holds, but from the working tree, so that edits not yet committed are tested too. */
export function copyOfCheckout() {
  const copy = join(scratch, "checkout");
  const filter = (path) => !IGNORED.test(relative(ROOT, path));
  cpSync(ROOT, copy, { recursive: true, filter });
  return copy;
}

/** Makes a folder a repository. */
export async function gitUrlOf(repository) {
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], ["commit", "--no-verify", "--message", "The working tree"]]) {
    await run("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: repository,
      quiet: true,
    });
  }
  return `git+${pathToFileURL(repository)}`;
}

/** Runs a script of the project and reads the JSON that it prints. */
export const runScript = async (folder, args, node = process.execPath) =>
  JSON.parse(await run(node, args, { cwd: folder, env: WITHOUT_TOOLS, quiet: true }));
