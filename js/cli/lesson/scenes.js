// A figure's scenes in a lesson: their addresses, and the run that checks each.
import { KernelscopeError } from "../../core/errors.js";
import { about, pathTo } from "../../experiment/format/check.js";
import { parseJson } from "../../experiment/format/index.js";
import { inScene } from "../../experiment/format/scenes.js";
import { runExperiment } from "../../experiment/run.js";
import { claim, slugOf } from "./addresses.js";

/**
 * What links call a figure's scenes, in order. A link may come before its figure, so this reads one that is unchecked.
 * @param {string} json
 * @returns {string[]}
 */
export function sceneSlugs(json) {
  try {
    const scenes = Object(parseJson(json)).view?.scenes;
    const taken = new Set();
    return Array.isArray(scenes) ? scenes.map((scene) => claim(slugOf(String(scene?.name)), taken)) : [];
  } catch (error) {
    if (error instanceof KernelscopeError) return [];
    throw error;
  }
}

/**
 * @param {import("../../experiment/format/index.js").Experiment} figure
 * @param {string} baseDir
 * @returns {Promise<{ path: string, message: string }[]>} Each `expect` of a scene that does not hold.
 */
export async function runScenes(figure, baseDir) {
  const unmet = [];
  for (const [i, scene] of (figure.steps.length > 0 ? (figure.view.scenes ?? []) : []).entries()) {
    const place = `view.scenes[${i}]`;
    const { checks } = await about(place, () => runExperiment(inScene(figure, scene), { baseDir }));
    for (const { passed, path, message } of checks) {
      if (!passed) unmet.push({ path: pathTo(`${place}.expect`, path), message: `${place}: ${message}` });
    }
  }
  return unmet;
}

/**
 * The `view` that goes into the page, where no result is stored.
 * @param {Record<string, any>} [view]
 */
export const publishedView = (view) =>
  view?.scenes
    ? { ...view, scenes: view.scenes.map((/** @type {object} */ scene) => ({ ...scene, expect: undefined })) }
    : view;
