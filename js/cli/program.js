import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { build } from "./commands/build.js";
import { grade } from "./commands/grade.js";
import { init } from "./commands/init.js";
import { inspect } from "./commands/inspect.js";
import { predict } from "./commands/predict.js";
import { python } from "./commands/python.js";
import { run } from "./commands/run.js";
import { serve } from "./commands/serve.js";
import { site } from "./commands/site.js";
import { EXIT, reportError, stdoutFailed } from "./terminal.js";

const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));

const program = new Command("kernelscope")
  .description("Learn, teach and try kernel methods and honest hyperparameter tuning.")
  .version(version)
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

for (const addCommand of [serve, init, run, predict, inspect, python, build, grade, site])
  addCommand(program);

process.stdout.on("error", stdoutFailed);
// A message that cannot be shown is no reason to stop, or to change the exit code.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) reportError(error);
  else if (error.exitCode !== 0) process.exitCode = EXIT.badInput;
}
