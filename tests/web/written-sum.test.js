import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { writtenSum } from "../../web/charts/inside/common/written-sum.js";
import { sum } from "../../web/shared/numbers.js";

const written = (terms) => writtenSum(terms, sum(terms));

test("large terms that cancel are written to the total's decimal place", () => {
  assert.deepEqual(written([15.2349, -14.8814, -0.7465]), {
    terms: ["+15.235", "-14.881", "-0.747"],
    total: "-0.393",
  });
  assert.deepEqual(written([123456.7, -2.2, 0]), { terms: ["+123457", "-2", "0"], total: "+123455" });
  assert.deepEqual(written([2.004e-30, 1.004e-30]).total, "+3.01e-30");
  assert.deepEqual(written([0, 0]), { terms: ["0.00", "0.00"], total: "0.00" });
});

test("what is written adds up, and each term is within one unit of the last place", () => {
  const term = fc.integer({ min: -1e9, max: 1e9 });
  fc.assert(
    fc.property(
      fc.array(term, { minLength: 1, maxLength: 9 }),
      fc.integer({ min: -11, max: -3 }),
      (counts, power) => {
        const terms = [...counts, 1e8].map((count) => count * 10 ** power);
        const text = written(terms);
        const places = text.total.split(".")[1]?.length ?? 0;
        const units = (one) => BigInt(one.replace(/[+.]/g, ""));
        assert.equal(
          text.terms.map(units).reduce((a, b) => a + b),
          units(text.total),
        );
        for (const [i, one] of text.terms.entries())
          assert.ok(Math.abs(one - terms[i]) <= 1.2 * 10 ** -places);
      },
    ),
    { seed: 3, numRuns: 500 },
  );
});
