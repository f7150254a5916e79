// The service worker, which keeps one whole release at hand for use offline.
//
// A new release is fetched in the background and takes over only when every tab of the old one has
// closed, so a tab can always load the rest of the files that it started with.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The site build fills these in.
const RELEASE = "{{release}}";
const FILES = "{{files}}".split(" ");

/** Several copies of the site may share an origin, and so its caches. */
const HOME = worker.registration.scope;
const CACHE = HOME + RELEASE;
/** How long a slow network may hold up a page that is also in the cache. */
const PATIENCE_MS = 3000;

async function install() {
  const page = await fetch(HOME, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE)) {
    throw new Error("The host is between two releases");
  }
  const cache = await caches.open(CACHE);
  // A file under a release never changes, so the copy that the page just loaded will do.
  await cache.addAll(FILES.map((file) => new Request(`${RELEASE}/${file}`, { cache: "force-cache" })));
  await cache.put(HOME, page);
}

async function activate() {
  const isOld = (/** @type {string} */ name) =>
    name !== CACHE && name.replace(/app-\w+$/, "") === HOME;
  await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The newest page that can be had. */
async function page() {
  const fresh = fetch(HOME, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  const response = await fresh.catch(() => Response.error());
  return response.ok ? response : ((await caches.match(HOME, { cacheName: CACHE })) ?? response);
}

/**
 * A file of some release. A request to reload replaces a copy that was found damaged.
 * @param {FetchEvent} event
 */
async function file(event) {
  const { request } = event;
  const kept = request.cache !== "reload" && (await caches.match(request, { ignoreVary: true }));
  if (kept) return kept;
  const response = await fetch(request);
  if (response.status === 200) {
    const copy = response.clone();
    event.waitUntil(caches.open(CACHE).then((cache) => cache.put(request, copy)));
  }
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (address === HOME || address === `${HOME}index.html`) event.respondWith(page());
  else if (address.startsWith(`${HOME}app-`)) event.respondWith(file(event));
});
