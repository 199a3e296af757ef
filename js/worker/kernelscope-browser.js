// A pool worker in a browser. Where a bundler leaves this file behind, its name must match none of the site's own.
import { serveTasks } from "./serve.js";

serveTasks(self);
