// A figure's `view.scenes`: named states, each of them the figure as written with a few changes.
import * as v from "valibot";
import { KernelscopeError, show } from "../../core/errors.js";
import { invalid, parse, pathTo, record, section, text, wrong } from "./check.js";
import { normalizeExpect } from "./expect.js";
import { sectionsWith } from "./places.js";

/**
 * @import { Experiment } from "./index.js"
 * @import { Place } from "./places.js"
 *
 * @typedef {object} Scene
 * @property {string} name
 * @property {string} [caption]
 * @property {Record<string, unknown>} [params] By the names that controls have.
 * @property {Record<string, unknown>} [view]
 * @property {Record<string, unknown>} [expect]
 */

const entries = {
  name: v.pipe(text, v.regex(/[\p{L}\p{N}]/u, "a name with a letter or a digit")),
  caption: v.optional(text),
  params: v.optional(record()),
  view: v.optional(record()),
  expect: v.optional(record()),
};

/**
 * The figure in one of its scenes, not yet checked. A parameter changes in every variant that has it.
 * @param {Experiment} figure
 * @param {Scene} scene
 */
export function inScene(figure, { params = {}, view, expect = {} }) {
  const variants = figure.variants.map((own) => {
    const changed = Object.entries(sectionsWith({ ...figure, ...own }, params));
    return { ...own, ...Object.fromEntries(changed.filter(([name]) => name in own)), expect: undefined };
  });
  return { ...figure, ...sectionsWith(figure, params), variants, expect, view: { ...figure.view, ...view } };
}

/**
 * @param {Experiment} figure
 * @param {(path: string, name: string) => Place} placeOf Throws if the figure has no such parameter.
 * @param {(figure: unknown) => void} checkFigure
 */
export function checkScenes(figure, placeOf, checkFigure) {
  const scenes = parse("view.scenes", v.array(v.unknown(), "a list, [ ... ]"), figure.view.scenes ?? []);
  const names = new Set();
  for (const [i, given] of scenes.entries()) {
    const path = `view.scenes[${i}]`;
    const scene = section(path, entries, given);
    if (names.has(scene.name)) throw invalid(`${path}.name`, `is ${show(scene.name)} again. Choose another.`);
    names.add(scene.name);
    if (scene.view?.scenes) throw invalid(`${path}.view.scenes`, "is inside a scene. Remove it.");
    for (const [name, value] of Object.entries(scene.params ?? {})) {
      const key = pathTo(`${path}.params`, name);
      const { param } = placeOf(key, name);
      if (!param.accepts(value)) throw wrong(key, value, param.expected);
    }
    normalizeExpect(scene.expect, `${path}.expect`);
    try {
      checkFigure(inScene(figure, { ...scene, view: { ...scene.view, scenes: undefined } }));
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      throw invalid(path, `cannot be shown: ${error.message}`);
    }
  }
}
