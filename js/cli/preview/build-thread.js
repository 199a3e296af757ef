// Compiles lessons for a preview: first without running their figures, so that the page shows soon, and then in full.
import { parentPort, workerData } from "node:worker_threads";
import { compileCourse, describeFinding, isMistake } from "../lesson/compile.js";

/**
 * @typedef {object} Build
 * @property {import("../../course/course.js").Course} [course] Of the first pass, unless it found a mistake.
 * @property {string[]} sources Every file that the lessons name, found or not.
 * @property {{ text: string, isMistake: boolean }[]} findings
 * @property {boolean} isFinal
 */

const { files, kinds } = workerData;

for (const runs of [false, true]) {
  const { course, findings, sources } = await compileCourse(files, { kinds, runs });
  const hasMistake = findings.some(isMistake);
  parentPort?.postMessage(
    /** @satisfies {Build} */ ({
      course: runs || hasMistake ? undefined : course,
      sources,
      findings: findings.map((one) => ({ text: describeFinding(one), isMistake: isMistake(one) })),
      isFinal: runs || hasMistake,
    }),
  );
  if (hasMistake) break;
}
