// Open in lab, from every figure of the built-in lessons, gives the lab's views something that they can compute.
// tests/browser/looking.test.js opens the views themselves, for the first lessons.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { compileCourse } from "../../js/cli/lesson/compile.js";
import { experimentOf } from "../../js/course/course.js";
import { normalizeFigure } from "../../js/experiment/format/figure.js";
import { runExperiment } from "../../js/index.js";
import { hasSource, likelihoodParams, tagsOf } from "../../js/inspect/index.js";
import { readChartKinds } from "../../scripts/lib/chart-kinds.js";
import { listFiles, ROOT } from "../../scripts/lib/project.js";
import { forLab } from "../../web/figure/for-lab.js";
import { LazyController } from "../../web/figure/lazy-controller.js";
import { LabController } from "../../web/state/lab-controller.js";

const kinds = await readChartKinds();
const files = listFiles("web/lessons", /\.md$/).map((file) => join(ROOT, file));
const { course } = await compileCourse(files, { kinds, runs: false });

/** Tune's folds and metric on one setting, Compare's models, and Inside's map of the likelihood. */
async function tryViews(lab) {
  const { cv, scoring } = lab.tuning().search;
  const { model, search } = await runExperiment(
    { ...lab.experiment, search: { cv, scoring }, variants: [] },
    { workers: 0 },
  );
  assert.ok(Number.isFinite(search.bestScore), "Tune's folds get no score");
  assert.ok(lab.variants.length > 0, "Compare has no other model");
  if (tagsOf(lab.experiment.steps.at(-1)).likelihood) {
    assert.ok(
      Object.keys(likelihoodParams(model, 0)).length > 1,
      "the likelihood has too few parameters to map",
    );
  }
}

for (const { id, figures } of course.lessons) {
  test(`the lab can work on every figure of the lesson "${id}"`, async () => {
    const faults = [];
    for (const [position, given] of figures.entries()) {
      const figure = new LazyController(normalizeFigure(experimentOf(given, course.tables), kinds));
      const buttons = figure.switchedTo === undefined ? [undefined] : figure.experiment.variants.keys();
      for (const variant of buttons) {
        if (variant !== undefined) figure.setView({ variant });
        if (!hasSource(figure.variant(figure.shownVariants[0]).data)) continue;
        await tryViews(new LabController(forLab(figure))).catch(({ message }) =>
          faults.push(`figure ${position + 1}, variant ${variant}: ${message}`),
        );
      }
    }
    assert.deepEqual(faults, []);
  });
}
