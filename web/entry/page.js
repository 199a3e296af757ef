import { lanes } from "../engine/lane.js";
import { keepOffline } from "./offline.js";

if (location.hash.startsWith("#figure/")) import("./frame.js");
else {
  // The worker starts up while the page's own modules do.
  lanes.quick.prepare();
  import("../app/app.js");
}

keepOffline();
