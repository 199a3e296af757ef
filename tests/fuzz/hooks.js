// A module hook: whatever imports js/wasm/call.js gets record.js in its place.
const recorder = new URL("record.js", import.meta.url).href;

export const resolve = (specifier, context, next) =>
  next(specifier.endsWith("/wasm/call.js") && context.parentURL !== recorder ? recorder : specifier, context);
