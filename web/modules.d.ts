// What scripts/lib/bundling.js adds to the language.
declare module "glob:*" {
  // biome-ignore lint/suspicious/noExplicitAny: each registry states the type of its own modules.
  const modules: Map<string, any>;
  export default modules;
}

declare module "*.css" {
  const styles: import("lit").CSSResult;
  export default styles;
}

/** In embed.js, the bundle of web/entry/worker.js. */
declare const WORKER_CODE: string;
