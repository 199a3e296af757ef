// Where this copy of the bundle came from. A script can ask only while it first runs.
const script = /** @type {HTMLScriptElement | null} */ (globalThis.document?.currentScript ?? null);

/** Whether it is kernelscope's own page, and not embed.js in someone else's. */
const isOwnPage = script?.id === "kernelscope-page";

/** An embed's lab is the page beside embed.js. */
export const labAddress = isOwnPage
  ? location.href
  : (script?.src ?? "").replace(/[^/]*(\?.*)?$/, "index.html");
