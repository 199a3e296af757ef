// The bundle runs in the page and in every worker. esbuild evaluates only the branch that is taken.
if (typeof document === "undefined") import("./worker.js");
else import("./page.js");
