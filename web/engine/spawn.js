/** @type {string | undefined} */
let address;

/** The bundle's own text, as a script that a worker can run. */
export function bundleUrl() {
  address ??= URL.createObjectURL(new Blob([`(${kernelscopeBundle})()`], { type: "text/javascript" }));
  return address;
}
