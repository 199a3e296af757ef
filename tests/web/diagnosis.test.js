// Each diagnosis in the lab: the page's words, and one button that cures it in one change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { adviceOn } from "../../web/state/advice/index.js";
import { LabController } from "../../web/state/lab-controller.js";
import { modelsFor, newStep, OPENING, SOURCES, USUAL_MODELS } from "../../web/state/presets.js";
import { AILMENTS, SCALER } from "../support/ailments.js";
import { computeHere } from "./tasks.js";
import { assertPageWords } from "./words.js";

for (const [code, , button, changes] of AILMENTS) {
  test(`${code} has the button "${button}": ${JSON.stringify(changes.steps.at(-1))}`, async (t) => {
    computeHere(t);
    const lab = new LabController({ kernelscope: 1, ...changes });
    const isSearch = Boolean(changes.search);
    const diagnosed = () => lab.compute("diagnosis", isSearch ? { model: "best" } : {});
    const [cause] = await diagnosed();
    assert.equal(cause.code, code);
    const { text, cures } = adviceOn(cause, lab, { isSearch });
    // What is quoted so is the name of a column or a class.
    assertPageWords(text.replaceAll(/"[\w ]+"/g, ""));
    assert.equal(cures.length, 1, text);
    assert.ok(cures[0].label.startsWith(button), cures[0].label);

    let count = 0;
    lab.addEventListener("change", () => count++);
    cures[0].follow();
    assert.equal(count, 1);
    assert.deepEqual(await diagnosed(), []);
    if (code === "rare-class") assert.equal(lab.view.metric, "balancedAccuracy");
    assert.equal(Boolean(lab.experiment.search), isSearch);
  });
}

test("the lab's own data and first settings get none, noise apart", async (t) => {
  computeHere(t);
  assert.deepEqual(await new LabController(OPENING).compute("diagnosis", {}), []);
  for (const { name, data } of SOURCES) {
    const split = { ...OPENING.split, stratify: data.task === "classification" };
    const margin = modelsFor(data.task).find(({ tags }) => tags?.margin).type;
    for (const type of [USUAL_MODELS[data.task], margin]) {
      const lab = new LabController({ ...OPENING, data, split, steps: [SCALER, newStep(type, data)] });
      const codes = (await lab.compute("diagnosis", {})).map(({ code }) => code);
      assert.deepEqual(codes, name === "noise" ? ["below-baseline"] : [], `${name}, ${type}`);
    }
  }
});
