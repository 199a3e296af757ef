import { readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import { counted, KernelscopeError } from "../../core/errors.js";
import { backUp, builtChartKinds, builtFile, readText, refuseOverwrite, writeWhole } from "../files.js";
import { titleOf, withLessons } from "../page.js";
import { SCORM_SCRIPT, scormPackage } from "../scorm.js";
import { EXIT, exitWith, note, print } from "../terminal.js";

/** What can be built. Every release writes the `mark`: at the end of a page's course, or among a zip's names. */
const PAGE = {
  title: "a page",
  ending: ".html",
  names: /^(\.html?)?$/i,
  mark: '"opensFirst":true}</script>',
};
const PACKAGE = { title: "a package", ending: ".zip", names: /^(\.zip)?$/i, mark: SCORM_SCRIPT };

/**
 * Whether writing over a file would lose what building cannot make again.
 * @param {string} path
 * @param {string} mark
 */
function holdsOtherWork(path, mark) {
  try {
    const file = statSync(path);
    return file.isFile() && file.size > 0 && !readFileSync(path).includes(mark);
  } catch (error) {
    return !["ENOENT", "ENOTDIR"].includes(String(/** @type {NodeJS.ErrnoException} */ (error).code));
  }
}

/**
 * @param {string[]} files
 * @param {{ output?: string, strict?: boolean, assignment?: boolean, scorm?: boolean }} flags
 */
async function buildLessons(files, { strict, assignment, scorm, ...flags }) {
  const form = scorm ? PACKAGE : PAGE;
  const { output = files[0].replace(/\.(md|markdown)$/i, "") + form.ending } = flags;
  // Any other ending may be that of a lesson, or of an image or a data file in one.
  if (!form.names.test(extname(output))) {
    const remedy = scorm
      ? "Name a .zip file with -o."
      : "Name an .html file with -o, or add --scorm for a zip.";
    throw new KernelscopeError("invalid-option", `${output} is not the name of ${form.title}. ${remedy}`);
  }
  refuseOverwrite("-o", output, files);
  const page = await readText(builtFile("index.html"));
  const kinds = builtChartKinds();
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
  if (holdsOtherWork(output, form.mark)) {
    note(
      `warning: ${output} was not ${form.title} that this command built. It is kept as ${backUp(output)}.`,
    );
  }
  const built = withLessons(page, course);
  writeWhole(output, scorm ? await scormPackage(built, titleOf(course), lessons) : built);
  const figures = lessons.flatMap((lesson) => lesson.figures);
  const items = lessons.flatMap((lesson) => lesson.items);
  const tasks = items.filter(({ kind }) => kind === "task").length;
  const contents = [
    counted(lessons.length, "lesson"),
    counted(figures.length, "figure"),
    ...(items.length > 0 ? [counted(items.length - tasks, "question"), counted(tasks, "task")] : []),
  ];
  print([`Wrote ${output}: ${contents.join(", ")}.`]);
  if (scorm && assignment) {
    print(["It holds no answers, so it reports completion and no score. Mark the hand-ins with grade."]);
  } else if (!assignment && lessons.some(({ items }) => items.some(({ points }) => points > 0))) {
    print(["It is for practice, and holds the answers. For work that is marked, add --assignment."]);
  }
}

/** @param {import("commander").Command} program */
export const build = (program) =>
  program
    .command("build")
    .description("make one offline page from Markdown lessons")
    .argument("<lesson...>", "Markdown files, in the order to be read")
    .option("-o, --output <file>", "the page to write (default: the first lesson's name, with .html or .zip)")
    .option("--assignment", "leave out solutions, answers and test rows, for work that is handed in")
    .option("--scorm", "make a SCORM 1.2 zip, which reports to a course site such as Moodle")
    .option("--strict", "treat warnings as mistakes")
    .addHelpText(
      "after",
      "\nExits with 0, with 1 if a figure's expect or a task's check fails, or with 2 for a mistake in a lesson.",
    )
    .action(buildLessons);
