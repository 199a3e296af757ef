import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compileCourse } from "../../js/cli/lesson/compile.js";
import { experimentOf } from "../../js/course/course.js";
import { readHandIn } from "../../js/course/hand-in.js";
import { markAnswer } from "../../js/course/questions.js";
import { attemptAt } from "../../js/course/tasks.js";
import { runExperiment } from "../../js/index.js";
import { ROOT } from "../cli/support.js";
import { kinds, MOONS } from "./support.js";

const FIXTURES = join(ROOT, "tests/fixtures/v1/hand-in");
const stored = JSON.parse(readFileSync(join(FIXTURES, "margins.handin.json"), "utf8"));

test("a hand-in of version 1 gets full marks from its lesson", async () => {
  const { course } = await compileCourse([join(FIXTURES, "margins.md")], { kinds, runs: false });
  const [{ items, figures }] = course.lessons;
  const { name, answers, experiments } = readHandIn(stored);
  const task = items.at(-1);
  const { experiment } = attemptAt(
    task,
    experimentOf(figures[task.figure], course.tables),
    experiments[task.id],
  );
  assert.equal(name, "Student Ä");
  assert.deepEqual(
    items.slice(0, -1).map((item) => markAnswer(item, answers[item.id]).points),
    [1, 2, 1, 0],
  );
  assert.equal(answers.why, "The margin is narrow.\n=1+1");
  assert.deepEqual(
    (await runExperiment(experiment)).checks.map(({ passed }) => passed),
    [true, true],
  );
});

test("a newer or a damaged hand-in is refused, with the reason", () => {
  assert.throws(() => readHandIn({ ...stored, kernelscopeHandIn: 2 }), { code: "newer-format" });
  assert.throws(() => readHandIn(MOONS), { code: "invalid-hand-in" });
  assert.throws(() => readHandIn({ ...stored, answers: { pull: 3 } }), /damaged: answers.pull is 3/);
  assert.equal(readHandIn(stored).answers.constructor, undefined);
});

test("a number is read as people type it", () => {
  const verdict = (value, tolerance, typed) =>
    markAnswer({ kind: "number", points: 1, answer: { value, tolerance } }, typed).verdict;
  for (const typed of ["0.95", " .96 ", "0,94", "95%", "95 %", "9.5E-1", "０.９５"])
    assert.equal(verdict(0.95, 0.01, typed), "right", typed);
  for (const typed of ["−1250", "-1,250", "-1 250", "-1,250.0"])
    assert.equal(verdict(-1250, 0, typed), "right", typed);
  for (const typed of ["0.9601", "95", "-0.95"]) assert.equal(verdict(0.95, 0.01, typed), "wrong", typed);
  for (const typed of ["0x1", "1 or 2", "1,2,3", "%", ["1"]])
    assert.equal(verdict(1, 0, typed), "unreadable", typed);
  for (const typed of [" ", undefined]) assert.equal(verdict(0, 0, typed), "blank");
});

test("a choice is right only with all the right options and no other", () => {
  const options = [..."abc"].map((text) => ({ text, isRight: text !== "c" }));
  const verdicts = [["b", "a"], ["a"], ["a", "a"], [..."abc"], ["a", "b", "z"], []].map(
    (answer) => markAnswer({ kind: "several", points: 1, options }, answer).verdict,
  );
  assert.deepEqual(verdicts, ["right", "wrong", "wrong", "wrong", "unreadable", "blank"]);
});

test("only what a task lets them change is taken from a student", () => {
  const goal = { "fit.supportVectors": { max: 20 } };
  const attempt = (mayChange, student, start = MOONS) => attemptAt({ goal, mayChange }, start, student);
  const svc = (params) => ({ steps: [{ ...MOONS.steps[0], ...params }] });
  const theirs = {
    ...svc({ C: 5, gamma: 9, threshold: 1 }),
    data: { file: "none.csv" },
    split: { testSize: 0 },
    expect: {},
  };
  const searching = { ...MOONS, search: { grid: { gamma: [1, 9] } } };
  assert.deepEqual(attempt([{ name: "C" }], theirs, searching).ignored, ["threshold"]);
  const { experiment, ignored } = attempt([{ name: "C" }], theirs);
  assert.deepEqual(experiment, attempt([{ name: "C" }], svc({ C: 5 })).experiment);
  assert.deepEqual([experiment.steps[0].C, experiment.steps[0].gamma, experiment.expect], [5, 1, goal]);
  assert.deepEqual(ignored, ["gamma", "threshold"]);
  assert.equal(attempt([{ name: "threshold" }], theirs).experiment.steps[0].threshold, 1);
  assert.deepEqual(attempt([{ name: "C" }], { steps: [{ type: "LogisticRegression" }] }).ignored, ["steps"]);
  assert.throws(() => attempt([{ name: "C", max: 4 }], theirs), /C must be at most 4, not 5/);
  assert.throws(() => attempt([{ name: "gamma", choices: [1, 2] }], theirs), { code: "outside-task" });
  assert.throws(() => attempt([{ name: "C" }], null), { code: "invalid-experiment" });

  const formula = svc({ kernel: "a * RBF(w)", kernelParams: { a: 2, w: 3 } });
  const start = { ...MOONS, ...svc({ kernel: "RBF(l)", kernelParams: { l: 1 } }) };
  assert.deepEqual(attempt([{ name: "kernel" }, { name: "l" }], formula, start).ignored, []);
  assert.equal(attempt([{ name: "kernel" }], formula).experiment.steps[0].kernel, "rbf");
});
