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
 * @param {{ output?: string, strict?: boolean, assignment?: boolean }} flags
 */
async function buildLessons(
  files,
  { strict, assignment, output = `${files[0].replace(/\.(md|markdown)$/i, "")}.html` },
) {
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
  const key = await compileCourse(files, { kinds, runs: true });
  // An assignment is checked whole, and then made again from what its students may see.
  const { course, findings: later } =
    assignment && !key.findings.some(isMistake)
      ? await compileCourse(files, { kinds, runs: false, isAssignment: true })
      : key;
  const findings = [
    ...new Map([...key.findings, ...later].map((one) => [describeFinding(one), one])).values(),
  ];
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
  const items = lessons.flatMap((lesson) => lesson.items);
  const tasks = items.filter(({ kind }) => kind === "task").length;
  const contents = [
    counted(lessons.length, "lesson"),
    counted(figures.length, "figure"),
    ...(items.length > 0 ? [counted(items.length - tasks, "question"), counted(tasks, "task")] : []),
  ];
  print([`Wrote ${output}: ${contents.join(", ")}.`]);
  if (!assignment && lessons.some(({ items }) => items.some(({ points }) => points > 0))) {
    print(["It is for practice, and holds the answers. For work that is marked, add --assignment."]);
  }
}

/** @param {import("commander").Command} program */
export const build = (program) =>
  program
    .command("build")
    .description("make one offline page from Markdown lessons")
    .argument("<lesson...>", "Markdown files, in the order to be read")
    .option("-o, --output <file>", "the page to write (default: the first lesson's name, with .html)")
    .option("--assignment", "leave out solutions, answers and test rows, for work that is handed in")
    .option("--strict", "treat warnings as mistakes")
    .addHelpText(
      "after",
      "\nExits with 0, with 1 if a figure's expect or a task's check fails, or with 2 for a mistake in a lesson.",
    )
    .action(buildLessons);
