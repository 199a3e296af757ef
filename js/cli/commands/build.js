import { readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import { counted, KernelscopeError } from "../../core/errors.js";
import { backUp, builtFile, readJson, readText, refuseOverwrite, writeWhole } from "../files.js";
import { withCourse, withTitle } from "../page.js";
import { EXIT, exitWith, note, print } from "../terminal.js";

/** Every release's `build` writes this, at the end of the course. */
const BUILT = '"opensFirst":true}</script>';

/**
 * Whether writing over a file would lose what building cannot make again.
 * @param {string} path
 */
function holdsOtherWork(path) {
  try {
    const file = statSync(path);
    return file.isFile() && file.size > 0 && !readFileSync(path).includes(BUILT);
  } catch (error) {
    return !["ENOENT", "ENOTDIR"].includes(String(/** @type {NodeJS.ErrnoException} */ (error).code));
  }
}

/**
 * @param {string[]} files
 * @param {{ output?: string, strict?: boolean }} flags
 */
async function buildLessons(files, { strict, output = `${files[0].replace(/\.(md|markdown)$/i, "")}.html` }) {
  // Any other ending may be that of a lesson, or of an image or a data file in one.
  if (!/^(\.html?)?$/i.test(extname(output))) {
    throw new KernelscopeError(
      "invalid-option",
      `${output} is not the name of a page. Name an .html file with -o.`,
    );
  }
  refuseOverwrite("-o", output, files);
  const page = await readText(builtFile("index.html"));
  const kinds = /** @type {import("../../experiment/format/chart-options.js").ChartKinds} */ (
    await readJson(builtFile("charts.json"))
  );
  const { compileCourse, describeFinding, isMistake } = await import("../lesson/compile.js");
  const { course, findings } = await compileCourse(files, { kinds, runs: true });
  for (const finding of findings) if (strict && finding.severity === "warning") finding.severity = "error";
  for (const finding of findings) note(describeFinding(finding));
  const mistakes = findings.filter(isMistake);
  if (mistakes.length > 0) {
    note(`${counted(mistakes.length, "mistake")}; ${output} was not written.`);
    return exitWith(
      mistakes.some(({ severity }) => severity === "error") ? EXIT.badInput : EXIT.expectationFailed,
    );
  }
  const { lessons } = course;
  const title = lessons.length === 1 ? lessons[0].title : "Lessons";
  if (holdsOtherWork(output)) {
    note(`warning: ${output} was not a page that this command built. It is kept as ${backUp(output)}.`);
  }
  writeWhole(output, withCourse(withTitle(page, title), { ...course, opensFirst: true }));
  const figures = lessons.flatMap((lesson) => lesson.figures);
  print([`Wrote ${output}: ${counted(lessons.length, "lesson")}, ${counted(figures.length, "figure")}.`]);
}

/** @param {import("commander").Command} program */
export const build = (program) =>
  program
    .command("build")
    .description("make one offline page from Markdown lessons")
    .argument("<lesson...>", "Markdown files, in the order to be read")
    .option("-o, --output <file>", "the page to write (default: the first lesson's name, with .html)")
    .option("--strict", "treat warnings as mistakes")
    .addHelpText(
      "after",
      "\nExits with 0, with 1 if a figure's expect fails, or with 2 for a mistake in a lesson.",
    )
    .action(buildLessons);
