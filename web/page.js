import { lanes } from "./runtime/lane.js";
import { hasSimd, NO_SIMD } from "./runtime/support.js";
import { keepOffline } from "./site/offline.js";

if (!hasSimd()) {
  const notice = Object.assign(document.createElement("p"), {
    className: "unsupported",
    textContent: NO_SIMD,
  });
  document.querySelector("ks-app")?.replaceWith(notice);
} else if (location.hash.startsWith("#figure/")) import("./embed/frame.js");
else {
  // The worker starts up while the page's own modules do.
  lanes.quick.prepare();
  import("./app.js");
}

addEventListener("load", keepOffline);
