// The worker's tasks, loaded in Node.
import { fileURLToPath, pathToFileURL } from "node:url";
import { modulesMatching } from "../../scripts/lib/modules.js";
import { lanes } from "../../web/engine/lane.js";
import { answer } from "../../web/engine/worker/serve.js";

const files = modulesMatching(`${fileURLToPath(new URL("../../web/", import.meta.url))}**/*.task.js`);

export const tasks = new Map(
  await Promise.all(
    [...files].map(async ([name, file]) => [name, (await import(pathToFileURL(file))).default]),
  ),
);

/** Has the real tasks answer the page's requests, in this thread. */
export function computeHere(t) {
  const work = { signal: new AbortController().signal, report() {}, pause: async () => {} };
  const run = (requests, onReply) => {
    const answerAll = async () => {
      for (const [index, request] of requests.entries()) {
        onReply(
          index,
          await answer(tasks, request, work).then(
            (data) => ({ data }),
            (error) => ({ error }),
          ),
        );
      }
    };
    return { ended: answerAll(), cancel() {} };
  };
  for (const lane of Object.values(lanes)) t.mock.method(lane, "run", run);
}
