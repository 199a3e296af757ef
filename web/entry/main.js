// The bundle runs in the page, as embed.js and in every worker. esbuild evaluates only the branch that is taken.
import { isOwnPage } from "../shared/home.js";

if (typeof document === "undefined") import("./worker.js");
else if (isOwnPage) import("./page.js");
else import("../figure/embed/element.js");
