// A figure's picture: one of its charts, computed by the page's own task and then sketched.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { normalizeFigure } from "../../js/experiment/format/figure.js";
import { expandVariants } from "../../js/experiment/format/index.js";
import { answer } from "../../web/engine/worker/serve.js";
import { modulesMatching } from "../lib/modules.js";
import { ROOT } from "../lib/project.js";
import { svgOf } from "./pen.js";
import { SKETCHES } from "./sketches.js";

const TASK_FILES = modulesMatching(join(ROOT, "web/**/*.task.js"));
const WORK = { signal: new AbortController().signal, report() {}, pause: async () => {} };

/**
 * The first chart that has a sketch, for the variant that `view.variant` names or else the first.
 * @param {unknown} given
 * @param {import("../../js/inspect/index.js").ChartKinds} kinds
 */
export async function pictureOf(given, kinds) {
  const figure = normalizeFigure(given, kinds);
  const { charts = [], variant = 0, sealed } = /** @type {Record<string, any>} */ (figure.view);
  const chart = charts
    .map((/** @type {unknown} */ entry) => (typeof entry === "string" ? { kind: entry } : entry))
    .find((/** @type {{ kind: string }} */ { kind }) => kind in SKETCHES);
  if (!chart) throw new Error(`A figure of the gallery needs one of these charts: ${Object.keys(SKETCHES)}.`);
  const experiment = expandVariants(figure)[chart.variant ?? variant] ?? figure;
  const { compute = chart.kind, request, draw } = SKETCHES[chart.kind];
  const { default: task } = await import(pathToFileURL(String(TASK_FILES.get(compute))).href);
  const { cv, scoring, nested, permutations } = experiment.search ?? {};
  const options = { cv, scoring, nested, permutations, ...chart, ...request?.(chart) };
  const asked = /** @type {any} */ ({ compute, experiment, options, unsealed: sealed === false });
  return svgOf(draw(await answer(new Map([[compute, task]]), asked, WORK)));
}
