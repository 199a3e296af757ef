// Bundles the pool's worker into a string, so that under a bundler it needs no file, path or setting.
// Neither file that this writes is committed: without them, js/parallel/start/index.js uses the source files.
import { join } from "node:path";
import { build } from "esbuild";
import { writeWhole } from "../js/cli/files.js";
import { ROOT } from "./lib/project.js";

const FOLDER = join(ROOT, "js/parallel/start");

/**
 * A "#" import is looked up in the nearest package.json, so this one takes over from the root's. Only bundlers set the
 * "module" condition: Node itself goes on running the source, which cannot be out of date.
 */
const SCOPE = {
  type: "module",
  sideEffects: false,
  imports: {
    "#start-worker": {
      node: { module: "./node-inline.js", default: "./node-file.js" },
      default: "./browser-inline.js",
    },
  },
};

/**
 * The worker is sent the compiled core, and starts no workers of its own.
 * @type {import("esbuild").Plugin}
 */
const withoutCoreOrWorker = {
  name: "without-core-or-worker",
  setup(bundler) {
    bundler.onResolve({ filter: /generated\/core\.js$|^#start-worker$/ }, () => ({
      path: "empty",
      namespace: "empty",
    }));
    bundler.onLoad({ filter: /./, namespace: "empty" }, () => ({
      contents: 'export const CORE_BASE64 = "", needsFile = false, startWorker = null;',
    }));
  },
};

export async function buildWorker() {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["js/worker/kernelscope-browser.js"],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    write: false,
    plugins: [withoutCoreOrWorker],
  });
  writeWhole(
    `${FOLDER}/source.js`,
    `// Built by \`npm run build\`. Do not edit.\nexport const WORKER_SOURCE = ${JSON.stringify(outputFiles[0].text)};\n`,
  );
  writeWhole(`${FOLDER}/package.json`, `${JSON.stringify(SCOPE, null, 2)}\n`);
}
