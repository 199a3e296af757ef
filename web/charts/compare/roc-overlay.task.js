import { KernelscopeError } from "../../../js/inspect/index.js";
import { ofEach } from "../../engine/worker/variants.js";
import ranking from "../fit/ranking.task.js";

/**
 * Each model's ROC curve on the same held-out rows. With more than two classes, one class against the rest.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ entrants: import("../../engine/worker/variants.js").Entrant[], part?: string, against?: unknown }} options
 */
export default function rocOverlay(run, { entrants, part, against }) {
  const unsealed = entrants.every((entrant) => entrant.unsealed);
  const alike = entrants.map((entrant) => ({ ...entrant, unsealed }));
  const models = ofEach(run, alike, (own) => {
    const found = ranking(own, { isRoc: true, part });
    const judged = found.curves.filter((curve) => curve.part === found.part);
    return {
      ...(judged.find(({ label }) => label === against) ?? judged[0]),
      classes: judged.map(({ label }) => label),
    };
  });
  const curves = models.flatMap(({ label, result }, index) =>
    result ? { ...result, name: label, index } : [],
  );
  if (curves.length === 0) throw new KernelscopeError("undefined-metric", String(models[0].problem));
  return curves;
}
