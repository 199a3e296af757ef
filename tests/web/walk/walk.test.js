// A seeded random walk of two tabs over the lab's state. FUZZ_RUNS and FUZZ_SEED take it further.
import { test } from "node:test";
import fc from "fast-check";
import { KernelscopeError } from "../../../js/index.js";
import { computeHere } from "../tasks.js";
import { DELETIONS, EDITS, LOOKS, OPENINGS, RELOADS } from "./acts.js";
import { Browser } from "./browser.js";
import { MODEL_EDITS, MODEL_LOOKS, MODEL_RULES } from "./one-model.js";
import { RULES, stateOf } from "./rules.js";

const { FUZZ_RUNS = 40, FUZZ_SEED = 1 } = process.env;

/** The rules are the model: from the state before a step and its kind, they say what may hold after it. */
const commandOf =
  (group, name, act) =>
  ([at, value]) => ({
    check: () => true,
    toString: () => `tab ${at}: ${name}(${fc.stringify(value)})`,
    async run(_model, tabs) {
      const [tab, other] = [tabs[at], tabs[1 - at]];
      const before = await stateOf(tab, other);
      let result;
      try {
        result = await act(tab, value);
      } catch (error) {
        if (!(error instanceof KernelscopeError)) throw error;
      }
      await tab.session.save();
      const step = { group, name, result, tab, other, before, after: await stateOf(tab, other) };
      for (const [rule, check] of Object.entries({ ...RULES, ...MODEL_RULES })) {
        try {
          await check(step);
        } catch (cause) {
          throw new Error(`Rule ${rule}\n${cause.message}`, { cause });
        }
      }
    },
  });

const groups = {
  EDITS: { ...EDITS, ...MODEL_EDITS },
  OPENINGS,
  LOOKS: { ...LOOKS, ...MODEL_LOOKS },
  DELETIONS,
  RELOADS,
};
const commands = Object.entries(groups).flatMap(([group, acts]) =>
  Object.entries(acts).map(([name, [value, act]]) =>
    fc.tuple(fc.nat(1), value).map(commandOf(group, name, act)),
  ),
);

for (const hasLocks of [true, false]) {
  test(`two tabs keep the five rules, ${hasLocks ? "with" : "without"} Web Locks`, async (t) => {
    computeHere(t);
    const walk = async (steps) => {
      const browser = new Browser({ hasLocks });
      // Both tabs start on one stored experiment, where they have most to lose.
      const first = await browser.newTab();
      first.controller.setParams({ gamma: 3 });
      await first.session.save();
      const tabs = [first, await browser.newTab()];
      await fc.asyncModelRun(() => ({ model: {}, real: tabs }), steps);
    };
    await fc.assert(fc.asyncProperty(fc.commands(commands, { maxCommands: 40, size: "max" }), walk), {
      numRuns: Number(FUZZ_RUNS),
      seed: Number(FUZZ_SEED),
      includeErrorInReport: true,
    });
  });
}
