// Builds dist/index.html: the page, its workers, the wasm core, the lessons and the licences in one file that opens
// from disk. Beside it go embed.js, which is the same bundle unpacked, and what the `build` and `site` commands need.
import { readdir, readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { writeWhole } from "../js/cli/files.js";
import { compileCourse, describeFinding } from "../js/cli/lesson/compile.js";
import { withCourse } from "../js/cli/page.js";
import { readChartKinds } from "./lib/chart-kinds.js";
import { modulesMatching } from "./lib/modules.js";
import { packed } from "./lib/packing.js";
import { shrunk, slimming } from "./lib/slimming.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (/** @type {string[]} */ ...parts) => readFile(resolve(root, ...parts), "utf8");

/**
 * @param {string} folder
 * @param {string} ending
 */
const filesIn = async (folder, ending) =>
  (await readdir(resolve(root, folder))).filter((file) => file.endsWith(ending)).sort();

/**
 * `import modules from "glob:./views/*.js"` gives the default export of each matching file by its name, so that
 * adding a chart, a task, a view or a page is adding a file.
 * @type {esbuild.Plugin}
 */
const globs = {
  name: "globs",
  setup(build) {
    build.onResolve({ filter: /^glob:/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice("glob:".length)),
      namespace: "glob",
    }));
    build.onLoad({ filter: /./, namespace: "glob" }, ({ path }) => {
      const modules = [...modulesMatching(path)];
      const imports = modules.map(([, file], i) => `import m${i} from ${JSON.stringify(file)};`);
      const entries = modules.map(([name], i) => `["${name}", m${i}]`);
      return { contents: `${imports.join("")}export default new Map([${entries}]);`, resolveDir: root };
    });
  },
};

/** @param {string} path */
async function minifiedCss(path) {
  const { outputFiles } = await esbuild.build({
    entryPoints: [path],
    bundle: true,
    minify: true,
    write: false,
    loader: { ".woff2": "dataurl" },
    external: ["Temml.woff2"],
  });
  // Temml's stylesheet names a font for \mathscr, which is not worth its size.
  return outputFiles[0].text.replace(/@font-face\{[^}]*Temml\.woff2[^}]*\}/, "").trim();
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
 * This project's licence, the datasets' credits, and the licence of every package that left code in a script.
 * @param {{ inputs: string[] }[]} scripts
 */
async function creditsOf(scripts) {
  const packages = scripts
    .flatMap(({ inputs }) => inputs)
    .flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const licences = [...new Set(packages)].sort().map(async (folder) => {
    const { name, version, license, main } = JSON.parse(await read(folder, "package.json"));
    const file = (await readdir(resolve(root, folder))).find((entry) => /^licen[cs]e/i.test(entry));
    const notice = async () => /^\/\*!.*?\*\//s.exec(await read(folder, main))?.[0] ?? "";
    return `${name} ${version}\n\n${file ? await read(folder, file) : `Licence: ${license}\n${await notice()}`}`;
  });
  const font = `A part of STIX Two Math\n\n${await read("web/ui/styles/maths-licence.txt")}`;
  const parts = [`kernelscope\n\n${await read("LICENSE")}`, read("datasets/README.md"), ...licences, font];
  return (await Promise.all(parts)).map((part) => part.trim()).join(`\n\n${"-".repeat(40)}\n\n`);
}

/**
 * One classic script, and the files that left code in it.
 * @param {string} entry
 * @param {Pick<esbuild.BuildOptions, "banner" | "footer">} [wrapping]
 */
async function scriptOf(entry, wrapping) {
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
    ...wrapping,
    plugins: [globs, stylesheets, ...slimming],
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  return {
    // esbuild escapes "</script"; an opened comment would also change how the element is parsed.
    text: shrunk(outputFiles[0].text).replaceAll("<!--", "\\x3c!--"),
    inputs: inputs.filter(([, input]) => input.bytesInOutput > 0).map(([path]) => path),
  };
}

/**
 * web/engine/spawn.js makes workers from this function's source text. A page opened from disk can load neither a
 * sibling file nor a module as a worker.
 */
const NAMED_FUNCTION = {
  banner: { js: '(function kernelscopeBundle(){"use strict";' },
  footer: { js: "})();" },
};

/**
 * The figures are checked but not run, which the tests do.
 * @param {import("../js/inspect/index.js").ChartKinds} kinds
 */
async function builtInCourse(kinds) {
  const files = (await filesIn("web/lessons", ".md")).map((file) => join(root, "web/lessons", file));
  const { course, findings } = await compileCourse(files, { kinds, runs: false });
  if (findings.length > 0) throw new Error(findings.map(describeFinding).join("\n"));
  return course;
}

/** @returns {Promise<string>} The path of the page. */
export async function buildPage() {
  const [bundle, unpacker] = [
    await scriptOf("web/entry/main.js", NAMED_FUNCTION),
    await scriptOf("web/entry/unpack.js"),
  ];
  const credits = await creditsOf([bundle, unpacker]);
  const kinds = await readChartKinds();
  /** @type {Record<string, string>} */
  const parts = {
    style: `<style>${await minifiedCss(join(root, "web/ui/styles/page.css"))}</style>`,
    credits: `<template id="credits">${credits.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</template>`,
    script: `${await packed(bundle.text)}<script id="kernelscope-page">${unpacker.text}</script>`,
  };
  const page = (await read("web/entry/index.html")).replace(/<!-- (\w+) -->/g, (_, name) => parts[name]);
  const files = {
    "index.html": withCourse(page, await builtInCourse(kinds)),
    // The byte-order mark makes a browser read it as UTF-8, whatever the encoding of the page that loads it.
    "embed.js": `\ufeff/*! ${credits.replaceAll("*/", "* /")} */\n${bundle.text}`,
    "sw.js": `/*! kernelscope */\n${await read("web/entry/sw.js")}`,
    "charts.json": JSON.stringify(kinds),
  };
  for (const [name, text] of Object.entries(files)) writeWhole(join(root, "dist", name), text);
  return join(root, "dist/index.html");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(await buildPage());
