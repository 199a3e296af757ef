// Keeps the site working offline. The network always comes first, so a new version shows on the first visit after it
// is published. Only the site's own files are touched: whatever else shares the folder goes its usual way.

/** @type {any} A ServiceWorkerGlobalScope, whose types cannot be loaded beside the DOM's. */
const worker = self;
const { scope } = worker.registration;
const CACHE = `kernelscope ${scope}`;
const FILES = ["index.html", "embed.js"];
/** A connection that has not begun to answer by now is as good as none. */
const PATIENCE_MS = 3000;

/** @param {string} name */
async function store(name) {
  const fetched = await fetch(scope + name, { cache: "no-cache" });
  if (!fetched.ok) throw new Error(`${name}: ${fetched.status}`);
  // Made anew, since a browser will not open a page from a response that was redirected.
  await (await caches.open(CACHE)).put(
    scope + name,
    new Response(fetched.body, { headers: fetched.headers }),
  );
}

/**
 * @param {{ request: Request, waitUntil: (work: Promise<unknown>) => void }} event
 * @param {string} name
 */
async function answer(event, name) {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(scope + name, { ignoreVary: true });
  // The request itself, so that a redirection to a login page, or a removal, reaches the reader.
  const fetched = fetch(event.request, { cache: "no-cache" });
  event.waitUntil(
    fetched
      .then((response) => (response.ok ? cache.put(scope + name, response.clone()) : undefined))
      .catch(() => {}),
  );
  if (!stored) return fetched;
  return Promise.race([
    fetched.then((response) => (response.status >= 500 ? stored : response)).catch(() => stored),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, stored)),
  ]);
}

worker.addEventListener("install", (/** @type {any} */ event) => {
  event.waitUntil(Promise.allSettled(FILES.map(store)).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  const name = address === scope ? "index.html" : FILES.find((file) => scope + file === address);
  if (name && event.request.method === "GET") event.respondWith(answer(event, name));
});
