import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Turns } from "../../scripts/checks/turns.js";

test("jobs fill the cores and no more, go by rank, and free their core when they fail", async () => {
  const turns = new Turns(2);
  const started = [];
  let [running, most] = [0, 0];
  const jobs = [5, 4, 3, 1, 2, 1].map((rank, index) =>
    turns.take(rank, async () => {
      started.push(index);
      most = Math.max(most, ++running);
      await setImmediate();
      running--;
      if (index < 2) throw new Error("planned");
      return index;
    }),
  );
  const outcomes = await Promise.allSettled(jobs);
  assert.deepEqual(started, [0, 1, 3, 5, 4, 2]);
  assert.equal(most, 2);
  assert.deepEqual(
    outcomes.map(({ value, reason }) => value ?? reason.message),
    ["planned", "planned", 2, 3, 4, 5],
  );
  assert.equal(await turns.take(0, async () => "again"), "again");
});
