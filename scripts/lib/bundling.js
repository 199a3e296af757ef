// How the page's scripts and styles are bundled, and what the bundler adds to the language (web/modules.d.ts).
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import * as esbuild from "esbuild";
import { modulesMatching } from "./modules.js";
import { ROOT } from "./project.js";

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
      return { contents: `${imports.join("")}export default new Map([${entries}]);`, resolveDir: ROOT };
    });
  },
};

/** @param {string} path */
export async function minifiedCss(path) {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: ROOT,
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
 * The core and the datasets would be a third of a script, and need no compiling. The page holds them once, as JSON,
 * and web/engine/spawn.js puts that in front of a worker's code as `GENERATED`.
 * @param {string} preamble Code that defines `GENERATED`, if nothing else does.
 * @returns {esbuild.Plugin}
 */
const generatedFrom = (preamble) => ({
  name: "generated-from-page",
  setup(build) {
    build.onLoad({ filter: /generated[\\/](core|datasets)\.js$/ }, async ({ path }) => ({
      contents: `${preamble}export const { ${Object.keys(await import(pathToFileURL(path).href))} } = GENERATED;`,
      resolveDir: ROOT,
    }));
  },
});

export const generatedFromPage = generatedFrom("");
export const generatedFromElement = generatedFrom('import { GENERATED } from "./web/entry/generated.js";');

/**
 * One script, by default a classic one, since a page opened from disk can load no module, and the files that left code in it.
 * @param {string} entry
 * @param {Pick<esbuild.BuildOptions, "define" | "plugins" | "format">} [options]
 */
export async function scriptOf(entry, { define, plugins = [], format = "iife" } = {}) {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    bundle: true,
    format,
    target: "es2022",
    minify: true,
    legalComments: "none",
    metafile: true,
    write: false,
    alias: { "#spawn-worker": "./web/engine/worker/spawn-through-page.js" },
    define,
    plugins: [globs, stylesheets, ...plugins],
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  return {
    // esbuild escapes "</script"; an opened comment would also change how the element is parsed.
    text: outputFiles[0].text.replaceAll("<!--", "\\x3c!--"),
    inputs: inputs.filter(([, input]) => input.bytesInOutput > 0).map(([path]) => path),
  };
}
