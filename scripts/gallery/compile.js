// The Gallery page's contents, from web/gallery. Each file is compiled as a lesson is, and is one group. Each of its
// sections, with one figure, is an exhibit.
import { join } from "node:path";
import { compileCourse, describeFinding } from "../../js/cli/lesson/compile.js";
import { experimentOf } from "../../js/course/course.js";
import { modulesMatching } from "../lib/modules.js";
import { ROOT } from "../lib/project.js";
import { pictureOf } from "./picture.js";

/** @import { Gallery, Group } from "../../web/app/gallery/contents.js" */

export const GALLERY_FILES = [...modulesMatching(join(ROOT, "web/gallery/*.md")).values()];

/**
 * @param {import("../../js/course/course.js").Lesson} lesson
 * @returns {Group} With no pictures yet.
 */
function groupOf({ id, title, html, sections, figures }) {
  const [opening, ...parts] = html.split(/<h2 .*?<\/h2>/s);
  const exhibits = parts.map((part, i) => {
    const [before, after, ...more] = part.split(/<figure .*?<\/figure>/s);
    if (after === undefined || more.length > 0) throw new Error(`"${sections[i].title}" needs one figure.`);
    return { ...sections[i], before, figure: figures[i], after, picture: "" };
  });
  return { id, title, introduction: opening.replace(/<h1 .*?<\/h1>/s, ""), exhibits };
}

/**
 * The figures are checked but not run, which the tests do.
 * @param {import("../../js/inspect/index.js").ChartKinds} kinds
 * @returns {Promise<Gallery>}
 */
export async function compileGallery(kinds) {
  const { course, findings } = await compileCourse(GALLERY_FILES, { kinds, runs: false });
  if (findings.length > 0) throw new Error(findings.map(describeFinding).join("\n"));
  return { groups: course.lessons.map(groupOf), tables: course.tables };
}

/** @param {import("../../js/inspect/index.js").ChartKinds} kinds */
export async function illustratedGallery(kinds) {
  const gallery = await compileGallery(kinds);
  for (const exhibit of gallery.groups.flatMap(({ exhibits }) => exhibits)) {
    exhibit.picture = await pictureOf(experimentOf(exhibit.figure, gallery.tables), kinds).catch((cause) => {
      throw new Error(`The gallery's "${exhibit.title}" could not be pictured: ${cause.message}`, { cause });
    });
  }
  return gallery;
}
