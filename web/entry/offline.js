/** Starts the service worker, if `kernelscope site` wrote one beside this page. */
export async function keepOffline() {
  const address = document.querySelector('meta[name="kernelscope-service-worker"]')?.getAttribute("content");
  if (!address || location.protocol === "file:") return;
  try {
    await navigator.serviceWorker.register(address);
  } catch {
    // Plain HTTP and sandboxed frames have no service workers. The page works all the same, while online.
  }
}
