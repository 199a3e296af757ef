// The page's build puts this in the place of the library's "#spawn-worker". ../spawn.js is the other end.

export const needsFile = false;

export const availableCores = () => navigator.hardwareConcurrency || 2;

/** @type {import("../../../js/inspect/index.js").Spawn} */
export function spawnWorker({ onMessage, onFailure }) {
  const [tasks, control] = [new MessageChannel(), new MessageChannel()];
  tasks.port1.onmessage = ({ data }) => onMessage(data);
  control.port1.onmessage = ({ data }) => onFailure(data);
  postMessage("spawn", { transfer: [tasks.port2, control.port2] });
  return {
    post(message) {
      // From disk, Chromium lets no compiled module through a port. The worker has the core's bytes anyway.
      if (!("core" in message)) tasks.port1.postMessage(message);
    },
    keepAlive() {},
    terminate() {
      tasks.port1.close();
      control.port1.postMessage("terminate");
    },
  };
}
