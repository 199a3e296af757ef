// A worker serves either the charts or the library's pool; runtime/spawn.js names it accordingly.
if (self.name === "charts") import("./worker/serve.js");
