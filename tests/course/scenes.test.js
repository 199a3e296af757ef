import assert from "node:assert/strict";
import { test } from "node:test";
import { clean, compile, figure } from "./support.js";

const withScenes = (scenes, changes) =>
  figure({ ...changes, view: { controls: ["C"], scenes } }, "figure {#svm}");
const NARROW = {
  name: "Too narrow!",
  params: { gamma: 300, C: 100 },
  expect: { "scores.train.accuracy": 1 },
};

test("a link finds a scene by the figure's label or number, and no scene's expect is published", async () => {
  const text = `[a](#svm/too-narrow) [b](#figure-1/Start)\n\n${withScenes([{ name: "Start" }, NARROW])}`;
  const { html, figures } = await clean(text);
  assert.match(html, /href="#lessons\/lesson\/svm\/2">a<.*href="#lessons\/lesson\/figure-1\/1">b</);
  assert.doesNotMatch(JSON.stringify(figures), /scores\.train/);
});

test("a scene's parameters reach every variant that has them", async () => {
  const variants = [{ label: "Same" }, { label: "Own", steps: [{ type: "SVC", gamma: 0.01 }] }];
  const expect = { "variants[0].scores.train.accuracy": 1, "variants[1].scores.train.accuracy": 1 };
  await clean(withScenes([{ ...NARROW, expect }], { variants }));
});

for (const [text, severity, message] of [
  [`[a](#svm/too-narow)\n\n${withScenes([NARROW])}`, "error", /names no scene.*"too-narrow"/],
  [withScenes([{ name: "A", params: { gama: 1 } }]), "error", /scenes\[0\]\.params\.gama.*"gamma"/],
  [withScenes([{ name: "A", params: { C: -1 } }]), "error", /scenes\[0\]\.params\.C is -1/],
  [withScenes([{ name: "A", gamma: 1 }]), "error", /scenes\[0\]\.gamma is not a known setting/],
  [withScenes([{ name: "A" }, { name: "A" }]), "error", /scenes\[1\]\.name is "A" again/],
  [withScenes([{ name: "A", view: { charts: ["rok"] } }]), "error", /scenes\[0\] cannot be shown.*"roc"/],
  [withScenes({ A: {} }), "error", /view\.scenes is .* a list/],
  [withScenes([{ ...NARROW, params: {} }]), "unmet", /scenes\[0\]: .*scores\.train\.accuracy/],
  [`:::{task}\n:solution: { "C": 9 }\nDo.\n\n${withScenes([NARROW])}\n:::`, "error", /a task's controls/],
]) {
  test(`build refuses: ${message.source}`, async () => {
    const [finding] = (await compile(text)).findings;
    assert.match(finding.message, message);
    assert.equal(finding.severity, severity);
  });
}
