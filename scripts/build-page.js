// Builds dist/index.html: the page, its workers, the wasm core and the licences in one file that opens from disk.
import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (/** @type {string[]} */ ...parts) => readFile(resolve(root, ...parts), "utf8");

/**
 * `import modules from "folder:./charts"` gives the default export of each file there by its name, so that adding
 * a chart, a view or a page is adding a file.
 * @type {esbuild.Plugin}
 */
const folders = {
  name: "folders",
  setup(build) {
    build.onResolve({ filter: /^folder:/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice("folder:".length)),
      namespace: "folder",
    }));
    build.onLoad({ filter: /./, namespace: "folder" }, async ({ path }) => {
      const files = (await readdir(path)).filter((file) => file.endsWith(".js")).sort();
      const imports = files.map((file, i) => `import m${i} from "./${file}";`);
      const entries = files.map((file, i) => `["${basename(file, ".js")}", m${i}]`);
      return { contents: `${imports.join("")}export default new Map([${entries}]);`, resolveDir: path };
    });
  },
};

/**
 * The bundle serves as the pool's worker too (web/worker.js), so the library is in it once.
 * @type {esbuild.Plugin}
 */
const withoutPoolWorker = {
  name: "without-pool-worker",
  setup(build) {
    build.onLoad({ filter: /generated[\\/]worker\.js$/ }, () => ({
      contents: 'export const WORKER_SOURCE = "";',
    }));
  },
};

/** @param {string} path */
async function minifiedCss(path) {
  const { outputFiles } = await esbuild.build({
    entryPoints: [path],
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles[0].text.trim();
}

/**
 * A stylesheet imports as a value for Lit's `static styles`.
 * @type {esbuild.Plugin}
 */
const stylesheets = {
  name: "stylesheets",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: `import { unsafeCSS } from "lit"; export default unsafeCSS(${JSON.stringify(await minifiedCss(path))});`,
      resolveDir: dirname(path),
    }));
  },
};

/**
 * This project's licence, the datasets' credits, and the licence of every package that left code in a bundle.
 * @param {esbuild.Metafile} metafile
 */
async function creditsOf(metafile) {
  const packages = Object.entries(Object.values(metafile.outputs)[0].inputs)
    .filter(([, input]) => input.bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const licences = [...new Set(packages)].sort().map(async (folder) => {
    const { name, version, license } = JSON.parse(await read(folder, "package.json"));
    const file = (await readdir(resolve(root, folder))).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version}\n\n${file ? await read(folder, file) : `Licence: ${license}`}`;
  });
  const parts = [`kernelscope\n\n${await read("LICENSE")}`, read("datasets/README.md"), ...licences];
  return (await Promise.all(parts)).map((part) => part.trim()).join(`\n\n${"-".repeat(40)}\n\n`);
}

/**
 * One classic script, wrapped in a named function whose source text web/runtime/spawn.js makes workers from.
 * A page opened from disk can load neither a sibling file nor a module as a worker.
 * @param {string} entry Relative to the project.
 * @param {esbuild.Plugin[]} [plugins]
 */
export async function bundle(entry, plugins = []) {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    format: "iife",
    target: "es2022",
    minify: true,
    charset: "utf8",
    legalComments: "none",
    metafile: true,
    write: false,
    banner: { js: '(function kernelscopeBundle(){"use strict";' },
    footer: { js: "})();" },
    plugins: [...plugins, folders, stylesheets, withoutPoolWorker],
  });
  return { script: outputFiles[0].text, credits: await creditsOf(metafile), metafile };
}

/** @returns {Promise<string>} The path of the page. */
export async function buildPage() {
  const { script, credits } = await bundle("web/main.js");
  /** @type {Record<string, string>} */
  const parts = {
    style: `<style>${await minifiedCss(join(root, "web/styles/page.css"))}</style>`,
    credits: `<template id="credits">${credits.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</template>`,
    // esbuild escapes "</script"; an opened comment would also change how the element is parsed.
    script: `<script>${script.replaceAll("<!--", "\\x3c!--")}</script>`,
  };
  const page = (await read("web/index.html")).replace(/<!-- (\w+) -->/g, (_, name) => parts[name]);
  const path = join(root, "dist/index.html");
  await mkdir(dirname(path), { recursive: true });
  // By renaming, so that a browser never reads half a page.
  await writeFile(`${path}.${process.pid}`, page);
  await rename(`${path}.${process.pid}`, path);
  return path;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(await buildPage());
