// Saves a small fitted example of a new estimator, with its answers: node scripts/save-fixture.js TYPE
import { writeFileSync } from "node:fs";

const [type] = process.argv.slice(2);
// The tests' own makers and data, which tsc does not check.
const { answers, dataFor, makers } = await import(
  new URL("../tests/support/estimators.js", import.meta.url).href
);
if (!Object.hasOwn(makers, type)) throw new Error(`Name one of ${Object.keys(makers).join(", ")}.`);

const { X, y } = dataFor(makers[type](), { rows: 12, cols: 2 });
const model = makers[type]().fit(X, y);
const fixture = { model, X: X.slice(0, 4), expected: answers(model, X.slice(0, 4)) };
// A saved example is never replaced: it stands for the files that users have.
writeFileSync(
  new URL(`../tests/fixtures/v1/models/${type}.json`, import.meta.url),
  `${JSON.stringify(fixture)}\n`,
  { flag: "wx" },
);
