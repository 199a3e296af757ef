// Bundles a project with each bundler's defaults. Each function gives its warnings, and leaves a site in dist/.
import { rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import { installPackages, PACKAGE_TOOLS } from "../../scripts/lib/packages.js";

/** Vite and webpack are large, so they are installed only for these tests. */
async function load(name) {
  await installPackages(PACKAGE_TOOLS);
  return import(pathToFileURL(createRequire(new URL("bundlers/", import.meta.url)).resolve(name)));
}

const writePage = (folder, script) =>
  writeFileSync(
    join(folder, "index.html"),
    `<!doctype html><meta charset="utf-8"><script type="module" src="${script}"></script>`,
  );

const BUNDLERS = {
  async Vite(folder, entry) {
    const { build, createLogger } = await load("vite");
    const warnings = [];
    const warn = (text) => warnings.push(text);
    writePage(folder, `./src/${entry}`);
    const customLogger = { ...createLogger("warn"), warn, warnOnce: warn };
    await build({ root: folder, logLevel: "warn", customLogger });
    return warnings;
  },

  async webpack(folder, entry) {
    const { default: webpack } = await load("webpack");
    const output = { path: join(folder, "dist") };
    const stats = await promisify(webpack)({
      context: folder,
      mode: "production",
      entry: `./src/${entry}`,
      output,
    });
    const { errors, warnings } = stats.toJson({ all: false, errors: true, warnings: true });
    writePage(output.path, "main.js");
    return [...errors, ...warnings].map(({ message }) => message);
  },

  // esbuild does not follow `new Worker`, so a project names its own workers as entry points.
  async esbuild(folder, entry, ...workers) {
    const entryPoints = [entry, ...workers].map((name) => `src/${name}`);
    const options = { entryPoints, bundle: true, format: "esm", outdir: "dist", logLevel: "silent" };
    const { warnings } = await esbuild.build({ absWorkingDir: folder, ...options });
    writePage(join(folder, "dist"), entry);
    return warnings.map(({ text }) => text);
  },
};

export const bundlerNames = Object.keys(BUNDLERS);

/** Advice about a bundle's size is about the project, which may well import everything. */
const SIZE_ADVICE = /size limit|performance recommendations|chunks are larger/;

export async function bundle(bundler, folder, entry, ...workers) {
  const site = join(folder, "dist");
  rmSync(site, { recursive: true, force: true });
  const warnings = await BUNDLERS[bundler](folder, entry, ...workers);
  return { site, warnings: warnings.filter((text) => !SIZE_ADVICE.test(text)) };
}

/** A Node program as one file with no package beside it, as for a serverless function. Gives its path. */
export async function bundleForNode(folder, entry) {
  const outfile = join(folder, "for-node/program.js");
  // Papa Parse is CommonJS, and asks for a module of Node's.
  const banner = { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' };
  await esbuild.build({
    absWorkingDir: folder,
    entryPoints: [entry],
    bundle: true,
    platform: "node",
    format: "esm",
    outfile,
    banner,
  });
  return outfile;
}

/** A page that opens from disk, which takes a classic script. Gives its address. */
export async function bundleForDisk(folder, entry) {
  const outfile = join(folder, "for-disk/page.js");
  await esbuild.build({ absWorkingDir: folder, entryPoints: [`src/${entry}`], bundle: true, outfile });
  const page = join(folder, "for-disk/index.html");
  writeFileSync(page, '<!doctype html><meta charset="utf-8"><script src="page.js"></script>');
  return pathToFileURL(page).href;
}
