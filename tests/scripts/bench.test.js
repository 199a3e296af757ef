// The benchmark is never timed here. These tests keep its rows runnable and its verdicts right.
import assert from "node:assert/strict";
import { test } from "node:test";
import { faultOf } from "../../bench/race.js";
import { markdownReport } from "../../bench/report.js";
import { GROUPS } from "../../bench/workloads.js";

const WORKLOADS = Object.values(GROUPS).flat();
const named = (wanted) => WORKLOADS.find(({ name }) => name === wanted);

test("a peer must match within the tolerance, and the library itself exactly", () => {
  const fault = (contender, answer) => faultOf(named("ridge"), contender, { answer }, { answer: [1, 2] });
  assert.equal(fault("native", [1, 2 + 1e-9]), undefined);
  assert.equal(fault("chromium", [1, 2]), undefined);
  assert.match(fault("native", [1, 2 + 1e-6]), /not within 1e-8/);
  assert.match(fault("chromium", [1, 2 + 1e-15]), /not within 0/);
  for (const answer of [[1], [1, null], []]) assert.ok(fault("native", answer), `${answer}`);
});

test("the report lists a missed target, and gives a wrong answer no figures", () => {
  const result = (name, seconds, more) => ({
    workload: named(name),
    seconds,
    versions: [],
    faults: [],
    ...more,
  });
  const report = markdownReport(
    [
      result("svc-2d", { node: 0.1, native: 0.3 }),
      result(
        "ridge",
        { node: 0.1, native: 0.2 },
        { memory: { coreBytes: 2e7, processBytes: 3e8, keptBytes: 2e8 } },
      ),
      result("gram", { node: 0.1, native: 7 }, { faults: ["native: differs"] }),
    ],
    [],
  );
  assert.deepEqual(report.match(/^- .*/gm), [
    "- svc-2d: Node vs native is 3.00x, under 6.00x",
    "- ridge: the memory kept afterwards is 200 MB, over 150 MB",
    "- gram: native: differs",
  ]);
  assert.doesNotMatch(report, /\| gram/);
});
