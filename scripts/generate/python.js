// Copies the Python that exported scripts draw on into a module, since `toPython` can read no file in a browser.
import { listFiles, readText } from "../lib/project.js";

const FOLDER = "js/experiment/python/definitions";

export default async function generatePython() {
  /** @type {Record<string, string>} */
  const modules = {};
  /** @type {Record<string, string>} */
  const sources = {};
  for (const path of listFiles(FOLDER, /\.py$/).sort()) {
    // ruff leaves two empty lines after the imports and between definitions.
    const [head, ...definitions] = (readText(path) ?? "").trim().split("\n\n\n");
    for (const [, module, names] of head.matchAll(/^from ([a-z][\w.]*) import (\([^)]*\)|.*)/gm)) {
      for (const name of names.match(/\w+/g) ?? []) modules[name] = module;
    }
    for (const source of definitions) {
      const name = /^(?:def|class) (\w+)/m.exec(source)?.[1];
      if (!name || name in sources)
        throw new Error(`${path} may hold only imports, functions and classes, each named once.`);
      sources[name] = source;
    }
  }
  return {
    "js/generated/python.js": [
      `// Built from ${FOLDER} by \`npm run generate\`. Do not edit.`,
      "/** @type {Record<string, string>} The module of each name that the definitions import. */",
      `export const PYTHON_MODULES = ${JSON.stringify(modules, null, 2)};`,
      "/** @type {Record<string, string>} */",
      `export const PYTHON_SOURCES = ${JSON.stringify(sources, null, 2)};\n`,
    ].join("\n"),
  };
}
