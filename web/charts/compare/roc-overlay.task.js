import { toError } from "../../../js/inspect/index.js";
import { ofEach } from "../../engine/worker/variants.js";
import ranking from "../fit/ranking.task.js";

/**
 * Each model's ROC curve on the same held-out rows. With more than two classes, one class against the rest.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ models: import("../../engine/worker/variants.js").ComparedModel[], part?: string, against?: unknown }} options
 */
export default function rocOverlay(run, { models, part, against }) {
  const unsealed = models.every((model) => model.unsealed);
  const alike = models.map((model) => ({ ...model, unsealed }));
  const outcomes = ofEach(run, alike, (own) => {
    const found = ranking(own, { isRoc: true, part });
    const judged = found.curves.filter((curve) => curve.part === found.part);
    return {
      ...(judged.find(({ label }) => label === against) ?? judged[0]),
      classes: judged.map(({ label }) => label),
    };
  });
  const curves = outcomes.flatMap(({ label, result }, index) =>
    result ? { ...result, name: label, index } : [],
  );
  const [{ problem }] = outcomes;
  if (curves.length === 0 && problem) throw toError(problem);
  return curves;
}
