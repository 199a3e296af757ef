// `npm start [-- --port N]`: installs packages if need be, builds the page and serves it. Needs only Node.
import { installPackages } from "./lib/packages.js";
import { main } from "./lib/process.js";

await main(async () => {
  await installPackages();
  const { buildPage } = await import("./build-page.js");
  const { buildWorker } = await import("./build-worker.js");
  await buildWorker();
  await buildPage();
  // The command runs in this process, so that whatever stops the script also stops the server.
  process.argv.splice(2, 0, "serve");
  await import("../js/cli/main.js");
});
