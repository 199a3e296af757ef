import { hasSimd, NO_SIMD } from "./runtime/support.js";

if (hasSimd()) import("./app.js");
else
  document
    .querySelector("ks-app")
    ?.replaceWith(
      Object.assign(document.createElement("p"), { className: "unsupported", textContent: NO_SIMD }),
    );
