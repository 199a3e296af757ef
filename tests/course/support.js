import assert from "node:assert/strict";
import { join } from "node:path";
import { compileCourse } from "../../js/cli/lesson/compile.js";
import { readChartKinds } from "../../scripts/lib/chart-kinds.js";
import { scratch } from "../cli/support.js";

export const kinds = await readChartKinds();
export const MOONS = {
  kernelscope: 1,
  data: { generator: "moons", noise: 0.2 },
  steps: [{ type: "SVC", gamma: 1, C: 0.1 }],
  view: { controls: ["C"] },
};

export const figure = (changes, info = "figure") =>
  `\`\`\`${info}\n${JSON.stringify({ ...MOONS, ...changes })}\n\`\`\``;

/** Compiles a lesson whose text starts on line 3. */
export async function compile(text, { files = {}, ...options } = {}) {
  const folder = scratch({ "lesson.md": `# T\n\n${text}`, ...files });
  const { course, findings } = await compileCourse([join(folder, "lesson.md")], {
    kinds,
    runs: true,
    ...options,
  });
  return { ...course, ...course.lessons[0], findings };
}

export async function clean(text, options) {
  const compiled = await compile(text, options);
  assert.deepEqual(compiled.findings, []);
  return compiled;
}
