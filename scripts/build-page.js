// Builds dist/index.html: the page, its workers, the wasm core, the lessons, the gallery and the licences in one
// file that opens from disk. Beside it go embed.js, widget.js, and what `build`, `serve` and `site` need.
import { readdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { writeWhole } from "../js/cli/files.js";
import { compileCourse, describeFinding } from "../js/cli/lesson/compile.js";
import { galleryElement, withCourse } from "../js/cli/page.js";
import { generatedData } from "../js/inspect/generated.js";
import { illustratedGallery } from "./gallery/compile.js";
import { generatedFromElement, generatedFromPage, minifiedCss, scriptOf } from "./lib/bundling.js";
import { readChartKinds } from "./lib/chart-kinds.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (/** @type {string[]} */ ...parts) => readFile(resolve(root, ...parts), "utf8");

/**
 * @param {string} folder
 * @param {string} ending
 */
const filesIn = async (folder, ending) =>
  (await readdir(resolve(root, folder))).filter((file) => file.endsWith(ending)).sort();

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
  const worker = await scriptOf("web/entry/worker.js", { plugins: [generatedFromPage] });
  const define = { WORKER_CODE: JSON.stringify(worker.text) };
  const kinds = await readChartKinds();
  const [guard, scorm, preview, script, embed, widget, gallery] = await Promise.all([
    scriptOf("web/entry/guard.js"),
    scriptOf("web/entry/scorm.js"),
    scriptOf("web/entry/preview.js"),
    scriptOf("web/entry/page.js", { plugins: [generatedFromElement] }),
    scriptOf("web/entry/embed.js", { define }),
    scriptOf("web/entry/widget.js", { define, format: "esm" }),
    illustratedGallery(kinds),
  ]);
  const credits = await creditsOf([worker, scorm, script, embed]);
  /** @type {Record<string, string>} */
  const parts = {
    style: `<style>${await minifiedCss("web/ui/styles/page.css")}</style>`,
    guard: `<script id="kernelscope-guard">${guard.text}</script>`,
    font: `<style>${await minifiedCss("web/ui/styles/maths-font.css")}</style>`,
    credits: `<template id="credits">${credits.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</template>`,
    gallery: galleryElement(gallery),
    generated: `<script type="application/json" id="generated">${JSON.stringify(generatedData())}</script>`,
    worker: `<script type="text/plain" id="worker">${worker.text}</script>`,
    script: `<script id="kernelscope-page">${script.text}</script>`,
  };
  const page = (await read("web/entry/index.html")).replace(/<!-- (\w+) -->/g, (_, name) => parts[name]);
  const notice = `/*! ${credits.replaceAll("*/", "* /")} */\n`;
  // Tools take a file for CommonJS if it has " global.", as a string of Papa Parse's does. This spells the same string.
  const [embedText, widgetText] = [embed, widget].map(({ text }) =>
    text.replaceAll(" global.IS_PAPA", " \\u0067lobal.IS_PAPA"),
  );
  const files = {
    "index.html": withCourse(page, await builtInCourse(kinds)),
    // The byte-order mark makes a browser read it as UTF-8, whatever the encoding of the page that loads it.
    "embed.js": `\ufeff${notice}${embedText}`,
    "widget.js": notice + widgetText,
    "types/embed.d.ts": await read("web/entry/types/embed.d.ts"),
    "types/widget.d.ts": await read("web/entry/types/widget.d.ts"),
    "preview.js": preview.text,
    "sw.js": `/*! kernelscope */\n${await read("web/entry/sw.js")}`,
    "scorm.js": scorm.text,
    "charts.json": JSON.stringify(kinds),
  };
  for (const [name, text] of Object.entries(files)) writeWhole(join(root, "dist", name), text);
  return join(root, "dist/index.html");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(await buildPage());
