// The parts of the built page that the commands change or read. Its scripts are never changed, so the same
// hashes serve every page of a release in a content security policy.
import { createHash } from "node:crypto";

/** @import { Course } from "../course/course.js" */

const COURSE = /(<script type="application\/json" id="course">).*?(<\/script>)/s;
const GALLERY = /<script type="application\/json" id="gallery-contents">.*?<\/script>/s;

/** @param {unknown} value */
const scriptJson = (value) => JSON.stringify(value).replace(/<(?=\/script|!--)/gi, "\\u003c");

/** @param {unknown} gallery */
export const galleryElement = (gallery) =>
  `<script type="application/json" id="gallery-contents">${scriptJson(gallery)}</script>`;

/**
 * @param {string} page
 * @param {Course & { opensFirst?: boolean }} course With `opensFirst`, the page opens on it and not on the lab.
 */
export function withCourse(page, course) {
  const json = scriptJson(course);
  // A byte-order mark overrules a server that labels the page with another encoding.
  return page.replace(/^\ufeff?/, "\ufeff").replace(COURSE, (_, open, close) => open + json + close);
}

/**
 * The element, for a page or for XML, which takes no control character.
 * @param {string} title
 */
export const titleElement = (title) =>
  `<title>${title
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll("]]>", "]]&gt;")
    .replace(/\p{Cc}/gu, " ")}</title>`;

/**
 * @param {string} page
 * @param {string} title
 */
export const withTitle = (page, title) => page.replace(/<title>.*?<\/title>/, () => titleElement(title));

/** @param {Course} course */
export const titleOf = ({ lessons }) => (lessons.length === 1 ? lessons[0].title : "Lessons");

/**
 * The page that opens on an author's lessons, and has no gallery.
 * @param {string} page
 * @param {Course} course
 */
export const withLessons = (page, course) =>
  withCourse(withTitle(page.replace(GALLERY, ""), titleOf(course)), { ...course, opensFirst: true });

/** @param {string} page */
export const withServiceWorker = (page) =>
  page.replace("<title>", '<meta name="kernelscope-service-worker" content="sw.js"><title>');

/** @param {string} text */
export const hashOf = (text) => createHash("sha256").update(text).digest("base64");

/**
 * The least that a content security policy must allow.
 * @param {string} page
 */
export function policyFor(page) {
  const scripts = [...page.matchAll(/<script id="kernelscope-\w+">(.*?)<\/script>/gs)];
  return [
    "default-src 'none'",
    `script-src ${scripts.map(([, text]) => `'sha256-${hashOf(text)}'`).join(" ")} 'wasm-unsafe-eval'`,
    "worker-src 'self' blob:",
    "connect-src 'self'",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "font-src data:",
  ].join("; ");
}
