// Installs npm packages when they are missing or out of date. Imports nothing that it would have to install.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { Failure, npm } from "./process.js";
import { ROOT, readText } from "./project.js";

/** Vite, webpack and npm 12, which only tests/package needs. */
export const PACKAGE_TOOLS = "tests/package/bundlers";

/** @param {string} path */
const readJson = (path) => JSON.parse(readText(path) ?? "{}");

/** @param {string} [folder] holds a package.json and its lock file */
export async function installPackages(folder = ".") {
  const { dependencies, devDependencies } = readJson(`${folder}/package.json`);
  const locked = readJson(`${folder}/package-lock.json`).packages;
  const stale = Object.keys({ ...dependencies, ...devDependencies }).filter((name) => {
    const { version } = readJson(`${folder}/node_modules/${name}/package.json`);
    return !version || version !== locked[`node_modules/${name}`]?.version;
  });
  if (stale.length === 0) return;

  const cwd = join(ROOT, folder);
  if (lstatSync(join(cwd, "node_modules"), { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new Failure(
      `node_modules is a link, and lacks the locked version of ${stale.join(", ")}. ` +
        "Run `npm ci` in the checkout that it points to, or remove the link.",
    );
  }
  console.error("Installing npm packages...");
  await npm(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"], {
    cwd,
    quiet: true,
  });
}

/**
 * Packs the package as it has been built.
 * @param {string} folder An absolute path.
 * @returns {Promise<{ tarball: string, size: number, paths: string[] }>}
 */
export async function packInto(folder) {
  const printed = await npm(["pack", "--json", "--ignore-scripts", "--pack-destination", folder], {
    quiet: true,
  });
  /** @type {{ filename: string, size: number, files: { path: string }[] }[]} npm 12 keys them by name. */
  const [{ filename, size, files }] = Object.values(JSON.parse(printed));
  return { tarball: join(folder, filename), size, paths: files.map(({ path }) => path) };
}
