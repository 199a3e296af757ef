import assert from "node:assert/strict";
import { KernelscopeError, runExperiment } from "../../js/index.js";

/** A small experiment, with some top-level keys replaced. */
export const experiment = (changes) => ({
  kernelscope: 1,
  data: { generator: "moons", nSamples: 60, noise: 0.3 },
  steps: [{ type: "StandardScaler" }, { type: "SVC" }],
  ...changes,
});

export const run = (changes, options) => runExperiment(experiment(changes), { workers: 0, ...options });

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

/** For `assert.throws` and `assert.rejects`. */
export const refusal = (pattern, code) => (error) => {
  assert.ok(error instanceof KernelscopeError, error.stack);
  assert.match(error.message, pattern);
  if (code) assert.equal(error.code, code);
  return true;
};

/** 48 rows with a category, gaps in both kinds of column, two classes and an amount. */
export const mixedTable = {
  columns: ["size", "colour", "weight", "ripe", "price"],
  rows: Array.from({ length: 48 }, (_, i) => {
    const [size, colour, weight] = [((i * 37) % 50) / 10, i % 3, ((i * 11) % 23) + 0.5];
    const price = size * 2 + colour + weight / 10 + ((i * 7) % 5) / 2;
    const name = ["red", "green", "blue"][colour];
    return [i % 11 === 5 ? null : size, i % 13 === 4 ? null : name, weight, price > 8 ? "yes" : "no", price];
  }),
};

/** Names, levels and labels that would end a string or a comment, or sort otherwise in another language. */
export const awkwardTable = {
  columns: ["x\"\"\"'''\\", "__proto__", "`\u0024{fail()}` */\nraise SystemExit # {y}"],
  rows: Array.from({ length: 48 }, (_, i) => [
    ((i * 37) % 50) / 10,
    ["'''); fail() #", "\u{1f600}", "\uff5ea", "Zé\\"][i % 4],
    (i * 37) % 50 > 12 + (i % 7) * 4 ? '\u{1f600}"""\\' : "\uff5e'''</script>",
  ]),
};
