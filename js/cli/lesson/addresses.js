// The addresses of lessons and their sections, and what a lesson's links and images point to.
import { basename, extname, resolve } from "node:path";
import { show, suggest } from "../../core/errors.js";
import { readFile } from "../../experiment/read-file-node.js";
import { mistake } from "./mistakes.js";

/** @type {Record<string, string>} */
const IMAGE_TYPES = {
  ".avif": "avif",
  ".gif": "gif",
  ".jpeg": "jpeg",
  ".jpg": "jpeg",
  ".png": "png",
  ".svg": "svg+xml",
  ".webp": "webp",
};
const MOST_IMAGE_BYTES = 100e6;
const ELSEWHERE = /^([a-z][a-z\d+.-]+:|\/\/)/i;

/**
 * As GitHub makes them, so that a link works there too.
 * @param {string} text
 */
export const slugOf = (text) =>
  text
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}\s_-]/gu, "")
    .replace(/\s/g, "-");

/**
 * A number before a file's name only orders the files.
 * @param {string} file
 */
export const lessonId = (file) =>
  slugOf(basename(file, extname(file)).replace(/^\d+[-_. ]+(?=.)/, "")) || "lesson";

/**
 * A name that `taken` lacks, and then has.
 * @param {string} name
 * @param {Set<string>} taken
 */
export function claim(name, taken) {
  let unique = name;
  for (let i = 1; taken.has(unique); i++) unique = `${name}-${i}`;
  taken.add(unique);
  return unique;
}

/**
 * Takes an author's label as an address.
 * @param {import("./mistakes.js").Written} label
 * @param {Set<string>} anchors
 * @param {import("./mistakes.js").Report} report
 */
export function claimLabel({ value, line }, anchors, report) {
  const refuse = (/** @type {string} */ problem) =>
    report("error", `The label ${show(value)} ${problem}`, line);
  if (!/^\p{L}[\p{L}\p{N}_-]*$/u.test(value)) {
    refuse("must start with a letter, and hold only letters, digits, - and _.");
  } else if (anchors.has(slugOf(value))) refuse("is taken. Choose another.");
  return claim(slugOf(value), anchors);
}

/**
 * @param {string} source As the lesson gives it.
 * @param {import("./compile.js").Context} context
 * @returns {Promise<string>} The image itself, as an address.
 */
export async function inlineImage(source, { folder, images }) {
  if (source.startsWith("data:")) return source;
  if (ELSEWHERE.test(source)) {
    throw mistake(
      `The image ${show(source)} would not show offline. Save it beside the lesson, and name that file.`,
    );
  }
  const path = source.replaceAll("\\", "/");
  const type = IMAGE_TYPES[extname(path).toLowerCase()];
  if (!type)
    throw mistake(`A page cannot show ${show(source)}. Save it as ${Object.keys(IMAGE_TYPES).join(", ")}.`);
  const bytes = await readFile(path, folder);
  if (images.bytes + bytes.length > MOST_IMAGE_BYTES) {
    throw mistake(
      `With ${show(source)}, the page's images pass ${MOST_IMAGE_BYTES / 1e6} MB. Save them smaller.`,
    );
  }
  images.bytes += bytes.length;
  return `data:image/${type};base64,${Buffer.from(bytes).toString("base64")}`;
}

/**
 * Whether a link is to a file of the author's that is not a lesson.
 * @param {string} link
 */
export const isLocalFile = (link) =>
  !ELSEWHERE.test(link) && /^[^#]/.test(link) && !/\.(md|markdown)(#|$)/i.test(link);

/**
 * @typedef {{ path: string, id: string, anchors: Set<string>, scenes: Map<string, string[]> }} Target
 *
 * @param {string} link As the lesson gives it.
 * @param {Target} own
 * @param {Target[]} lessons All that are in the page.
 * @returns {string | undefined} Its address within the page, unless it leads out of it.
 */
export function pageAddress(link, own, lessons) {
  const [file, anchor = ""] = link.split("#");
  if (ELSEWHERE.test(link) || isLocalFile(link)) return undefined;
  const lesson = file ? lessons.find(({ path }) => path === resolve(own.path, "..", file)) : own;
  if (!lesson) throw mistake(`The link to ${show(file)} leads nowhere. Name that lesson in the same build.`);
  if (!anchor) return `#lessons/${lesson.id}`;
  const [figure, scene] = anchor.split(/\/(.*)/).map(slugOf);
  const scenes = lesson.scenes.get(figure);
  if (scenes && scene !== undefined) {
    if (scenes.includes(scene)) return `#lessons/${lesson.id}/${figure}/${scenes.indexOf(scene) + 1}`;
    const hint = scenes.length > 0 ? suggest(scene, scenes) : "Give the figure view.scenes.";
    throw mistake(`The link to ${show(link)} names no scene of that figure. ${hint}`);
  }
  if (lesson.anchors.has(slugOf(anchor))) return `#lessons/${lesson.id}/${slugOf(anchor)}`;
  if (!file && anchor === "lab") return "#lab";
  throw mistake(
    `The link to ${show(link)} names no section or figure. ${suggest(anchor, [...lesson.anchors])}`,
  );
}
