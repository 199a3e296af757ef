// What makes a page smaller and changes nothing that it does.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { minifySync } from "oxc-minify";
import { ROOT } from "./project.js";

/** @import { Plugin } from "esbuild" */

/**
 * The bundle serves as the pool's worker too (web/entry/worker.js), so the library is in it once.
 * @type {Plugin}
 */
const withoutPoolWorker = {
  name: "without-pool-worker",
  setup(build) {
    build.onLoad({ filter: /start[\\/]index\.js$/ }, () => ({
      contents: "export const needsFile = false, startWorker = null;",
    }));
  },
};

/**
 * esbuild keeps any class or object whose fields it cannot prove free of side effects. Chart.js's have none, and
 * saying so drops the scales, controllers and plugins that are never registered.
 * @type {Plugin}
 */
const shakenCharts = {
  name: "shaken-charts",
  setup(build) {
    build.onLoad({ filter: /chart\.js[\\/]dist[\\/]chart\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8"))
        .replace(/^class (\w+) extends .*?^}/gms, "var $1 = /* @__PURE__ */ (() => $&)();")
        .replace(/^(var plugin_\w+) = ({.*?^});/gms, "$1 = /* @__PURE__ */ (() => ($2))();"),
    }));
  },
};

/**
 * Indentation within Lit's templates, which no minifier may touch. No template literal in web/ depends on its own.
 * @type {Plugin}
 */
const unindented = {
  name: "unindented",
  setup(build) {
    build.onLoad({ filter: /\.js$/ }, async ({ path }) =>
      path.startsWith(join(ROOT, "web"))
        ? { contents: (await readFile(path, "utf8")).replace(/^ +/gm, "") }
        : undefined,
    );
  },
};

export const slimming = [withoutPoolWorker, shakenCharts, unindented];

/**
 * A second pass, whose choice of names compresses better than esbuild's.
 * @param {string} script
 */
export function shrunk(script) {
  const { code, errors } = minifySync("page.js", script, { compress: { target: "es2022" } });
  if (errors.length > 0) throw new Error(errors[0].message);
  return code;
}
