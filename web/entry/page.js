import { lanes } from "./runtime/lane.js";
import { keepOffline } from "./site/offline.js";

if (location.hash.startsWith("#figure/")) import("./embed/frame.js");
else {
  // The worker starts up while the page's own modules do.
  lanes.quick.prepare();
  import("./app.js");
}

keepOffline();
