// Bundles the pool's worker into a string, so that starting one needs no file, path or bundler setting.
import { build } from "esbuild";
import { ROOT } from "../lib/project.js";

/**
 * The worker is sent the compiled core, and starts no workers of its own.
 * @type {import("esbuild").Plugin}
 */
const withoutGenerated = {
  name: "without-generated",
  setup(bundler) {
    bundler.onResolve({ filter: /generated\/(core|worker)\.js$/ }, () => ({
      path: "empty",
      namespace: "empty",
    }));
    bundler.onLoad({ filter: /./, namespace: "empty" }, () => ({
      contents: 'export const CORE_BASE64 = "", WORKER_SOURCE = "";',
    }));
  },
};

export default async function generateWorker() {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["js/worker/main.js"],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    write: false,
    plugins: [withoutGenerated],
  });
  return {
    "js/generated/worker.js": [
      "// Built from js/worker/main.js by `npm run generate`. Do not edit.",
      "/** @type {string} */",
      `export const WORKER_SOURCE = ${JSON.stringify(outputFiles[0].text)};\n`,
    ].join("\n"),
  };
}
