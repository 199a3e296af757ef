// The parts of the built page that the commands change or read. Its scripts are never changed, so the same
// hashes serve every page of a release in a content security policy.
import { createHash } from "node:crypto";

/** @import { Course } from "./lesson/compile.js" */

const COURSE = /(<script type="application\/json" id="course">).*?(<\/script>)/s;

/**
 * @param {string} page
 * @param {Course & { opensFirst?: boolean }} course With `opensFirst`, the page opens on it and not on the lab.
 */
export function withCourse(page, course) {
  const json = JSON.stringify(course).replace(/<(?=\/script|!--)/gi, "\\u003c");
  return page.replace(COURSE, (_, open, close) => open + json + close);
}

/**
 * @param {string} page
 * @param {string} title
 */
export const withTitle = (page, title) =>
  page.replace(
    /<title>.*?<\/title>/,
    () => `<title>${title.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</title>`,
  );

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
  const script = /<script id="kernelscope-page">(.*?)<\/script>/s.exec(page)?.[1] ?? "";
  const unpacked = /id="bundle" data-hash="(.*?)"/.exec(page)?.[1];
  return [
    "default-src 'none'",
    `script-src 'sha256-${hashOf(script)}' 'sha256-${unpacked}' 'wasm-unsafe-eval'`,
    "worker-src 'self' blob:",
    "connect-src 'self'",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "font-src data:",
  ].join("; ");
}
