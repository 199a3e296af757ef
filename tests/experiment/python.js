// Runs exported scripts in real scikit-learn, and sets what they print beside a result.
import assert from "node:assert/strict";
import { snakeCase } from "../../js/experiment/python/code.js";
import { python } from "../../scripts/lib/tools.js";
import { scratch, start } from "../cli/support.js";

// One process runs them all: importing scikit-learn takes longer than any of the scripts.
const RUNNER = `
import contextlib, io, json, runpy, sys, traceback
outputs = []
for index in range(int(sys.argv[1])):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            runpy.run_path(f"{index}.py", run_name="__main__")
        except Exception:
            traceback.print_exc(file=output)
    outputs.append(output.getvalue())
print(json.dumps(outputs))
`;

/** What each script prints, or its traceback. */
export async function runScripts(scripts, interpreter = python) {
  const cwd = scratch(Object.fromEntries(scripts.map((script, index) => [`${index}.py`, script])));
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  const args = ["-W", "ignore", "-c", RUNNER, `${scripts.length}`];
  const { status, stdout, stderr } = await start(await interpreter(), args, { cwd, env }).ended;
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** The title and value of each score that a script has to print. */
function scoresOf({ task, data, scores, search }) {
  const titles = {
    regression: { r2: "R2", rmse: "RMSE" },
    classification: { accuracy: "accuracy", ...(data.classes?.length === 2 && { rocAuc: "ROC AUC" }) },
    detection: { outlierShare: "outlier share", rocAuc: "ROC AUC" },
    projection: { variance: "variance", reconstructionError: "reconstruction error" },
  }[task];
  const best = search?.results[search.bestIndex];
  return [
    ["cross-validation", search?.bestScore],
    ...Object.entries(best?.metrics ?? {}).flatMap(([name, { meanScore }]) =>
      name === search.scoring ? [] : [[`cross-validated ${name}`, meanScore]],
    ),
    ["training folds", best?.meanTrainScore],
    ["nested", search?.nested?.meanScore],
    ["shuffled labels", search?.permutations?.meanScore],
    ["p-value", search?.permutations?.pValue],
    ...Object.entries(scores).flatMap(([part, metrics]) =>
      Object.entries(titles).map(([metric, title]) => [`${part} ${title}`, metrics?.[metric]]),
    ),
  ].filter(([, value]) => value !== undefined);
}

/** Half a unit of the fourth decimal, and a little for a score that lies on the edge. */
const PRINTED = 0.5e-4 + 1e-6;

export function assertSameScores(output, result, where = "Python") {
  const printed = new Map(
    Array.from(output.matchAll(/^(?!best | )(.*) (\S+)$/gm), ([, title, value]) => [title, value]),
  );
  const expected = scoresOf(result);
  assert.deepEqual([...printed.keys()].sort(), expected.map(([title]) => title).sort(), output);
  for (const [title, value] of expected) {
    // Rounding decides the side and the order of the training rows that lie on a detector's boundary.
    if (result.task === "detection" && title.startsWith("train")) continue;
    const text = printed.get(title);
    assert.ok(
      Math.abs(Number(text) - value) <= PRINTED,
      `${title} is ${text} in ${where}, and ${value} here`,
    );
  }
  for (const [key, value] of Object.entries(result.search?.bestParams ?? {})) {
    const text = new RegExp(`^best (?:.*__)?(?:${snakeCase(key)}|${key}) = (.*)$`, "m").exec(output)[1];
    const isSame =
      typeof value === "number"
        ? Math.abs(text - value) <= 1e-12 * value
        : typeof value !== "string" || text === value;
    assert.ok(isSame, `the best ${key} is ${text} in ${where}, and ${value} here`);
  }
}
