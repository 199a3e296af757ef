// Stands in for the page's two workers, so that a test decides when each job is answered.
import { setImmediate } from "node:timers/promises";
import { lanes } from "../../web/engine/lane.js";

/** Also takes over the clock: `pass(ms)` moves it, and lets all that is due happen. */
export function fakeLanes(t) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  t.mock.method(performance, "now", () => Date.now());
  const pass = async (ms = 0) => {
    await setImmediate();
    t.mock.timers.tick(ms);
    await setImmediate();
  };
  const jobs = { quick: [], slow: [] };
  for (const [name, lane] of Object.entries(lanes)) {
    t.mock.method(lane, "run", (requests, onReply) => {
      const job = { requests, isCancelled: false, reply: onReply };
      const ended = new Promise((end) => Object.assign(job, { end }));
      job.answer = (...answers) => {
        for (const [index, data] of answers.entries()) onReply(index, { data });
        job.end();
        return pass();
      };
      jobs[name].push(job);
      const cancel = () => {
        job.isCancelled = true;
        job.end();
      };
      return { ended, cancel };
    });
  }
  return { ...jobs, pass };
}
