// The lessons' figures as `runExperiment` diagnoses them: only those that fail on purpose get advice.
import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { runExperiment } from "../../js/index.js";
import { listFiles } from "../../scripts/lib/project.js";
import { openLesson } from "./support.js";

/** By "figure.variant". Each is a fit of noise, a model that does not suit its data, or where a task starts. */
const ON_PURPOSE = {
  "1-tuning.md": { 10.1: "overfitting" },
  "2-kernels.md": {
    1.2: "constant-predictions",
    3.1: "below-baseline",
    9.1: "kernel-too-narrow",
    10.1: "below-baseline",
  },
  "3-kernel-models.md": {
    1.1: "below-baseline",
    1.2: "below-baseline",
    2.1: "below-baseline",
    11.1: "overfitting",
  },
  "4-svm.md": { 8.1: "overfitting", 9.1: "below-baseline" },
  "5-designing-kernels.md": { 5.4: "below-baseline", 7.1: "below-baseline" },
  "7-searching-well.md": { 9.1: "kernel-too-wide", 10.1: "constant-predictions" },
  "8-how-scores-lie.md": {
    1.1: "below-baseline",
    2.1: "below-baseline",
    3.2: "overfitting",
    4.2: "overfitting",
    7.1: "rare-class",
    12.1: "overfitting",
    13.1: "rare-class",
  },
};

for (const name of listFiles("web/lessons", /\.md$/).map((file) => basename(file))) {
  test(`the healthy figures of ${name} get no advice`, async () => {
    const { figure, variantCounts } = await openLesson(name);
    const found = {};
    for (const [index, count] of variantCounts.entries()) {
      for (let variant = 1; variant <= count; variant++) {
        const { search, ...rest } = figure(index + 1, variant);
        const quick = {
          ...rest,
          variants: [],
          search: search && { ...search, nested: null, permutations: 0 },
        };
        const [cause] = (await runExperiment(quick, { workers: 0 })).advice;
        if (cause) found[`${index + 1}.${variant}`] = cause.code;
      }
    }
    assert.deepEqual(found, ON_PURPOSE[name] ?? {});
  });
}
