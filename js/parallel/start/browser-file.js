/** A bundler may have left the file behind. */
export const needsFile = true;

/** Vite and webpack look for just this form. */
export const startWorker = () =>
  new Worker(new URL("../../worker/kernelscope-browser.js", import.meta.url), { type: "module" });
