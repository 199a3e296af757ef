// Projects outside the checkout that depend on the package, installed as a user's would be.
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { npm, run } from "../../scripts/lib/process.js";
import { ROOT } from "../../scripts/lib/project.js";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "kernelscope-")));
/** The space and the accent catch a file URL that is taken for a path. */
const PROJECT = "my café";
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Any attempt to compile would fail, and any attempt to fetch a tool would leave this folder behind. */
export const TOOL_CACHE = join(scratch, "tools");
export const WITHOUT_TOOLS = { KERNELSCOPE_CACHE: TOOL_CACHE, KERNELSCOPE_EMCC: join(scratch, "no-emcc") };

/** A copy of consumer/ with the package installed. */
async function install(source, ...flags) {
  const folder = join(scratch, PROJECT);
  cpSync(new URL("consumer", import.meta.url), folder, { recursive: true });
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ name: "consumer", private: true, type: "module" }),
  );
  await npm(["install", "--no-audit", "--no-fund", "--prefer-offline", ...flags, source], {
    cwd: folder,
    env: WITHOUT_TOOLS,
    quiet: true,
  });
  return folder;
}

/** Packs dist/ as it stands: `npm test` has just built it. */
export async function installFromTarball() {
  const printed = await npm(["pack", "--json", "--ignore-scripts", "--pack-destination", scratch], {
    quiet: true,
  });
  const [packed] = JSON.parse(printed);
  const tarball = join(scratch, packed.filename);
  return { packed, tarball, folder: await install(tarball, "--ignore-scripts") };
}

/** What a fresh clone holds, but from the working tree, so that edits not yet committed are tested too. */
export function copyOfCheckout() {
  const copy = join(scratch, "checkout");
  const filter = (path) => !/^(\.git|build|dist)$|node_modules$/.test(relative(ROOT, path));
  cpSync(ROOT, copy, { recursive: true, filter });
  return copy;
}

export async function installFromGit() {
  const repository = copyOfCheckout();
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], ["commit", "--no-verify", "--message", "The working tree"]]) {
    await run("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: repository,
      quiet: true,
    });
  }
  return install(`git+${pathToFileURL(repository)}`);
}

/** Runs a script of the project and reads the JSON that it prints. */
export const runScript = async (folder, args, node = process.execPath) =>
  JSON.parse(await run(node, args, { cwd: folder, env: WITHOUT_TOOLS, quiet: true }));
