// npm builds dist/ here itself, by running `prepare` in a clone.
import { testInstalled } from "./installed.js";
import { installFromGit } from "./projects.js";

testInstalled(await installFromGit());
