// As the README has it. npm builds dist/ here itself, by running `prepare` in a clone.
import { testInstalled } from "./installed.js";
import { copyOfCheckout, gitUrlOf, installWithNpm12 } from "./projects.js";

testInstalled(await installWithNpm12("from git", await gitUrlOf(copyOfCheckout()), "--allow-git=root"));
