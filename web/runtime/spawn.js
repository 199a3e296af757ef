// Makes workers from the bundle's own text. The build puts this module in the place of the library's #spawn-worker.

/** @type {string | undefined} */
let address;

/** @param {"charts" | "pool"} name */
export function startWorker(name) {
  address ??= URL.createObjectURL(new Blob([`(${kernelscopeBundle})()`], { type: "text/javascript" }));
  return new Worker(address, { name });
}
