// The service worker, which keeps whole releases at hand, and never starts a page that it cannot finish.
//
// A new release is shown once all its files have arrived. An old one is deleted only when every tab
// has closed, so a tab can always load the rest of the files that it started with.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The site build fills this in.
const RELEASE = "{{release}}";

/** Several copies of the site may share an origin, and so its caches. */
const HOME = worker.registration.scope;
/** The address that the manifest has other apps share to, and the name of its cache. */
const SHARE = `${HOME}share`;
/** How long a slow network may hold up a page that is also in the cache, and then its new release. */
const PAGE_PATIENCE_MS = 3000;
const RELEASE_PATIENCE_MS = 5000;

/**
 * The release that a page belongs to. A login form or a notice from the host has none.
 * @param {string} html
 */
const releaseOf = (html) => /data-release="(app-\w+)"/.exec(html)?.[1];

/** The caches of this copy of the site, the latest first. Each is named after its release. */
async function ownCaches() {
  return (await caches.keys()).filter((name) => name.replace(/app-\w+$/, "") === HOME).reverse();
}

/**
 * Whether `response` is the file that was asked for, and not a page that stands in for it.
 * @param {Response} response
 */
function isSound(response) {
  const isPage = response.headers.get("Content-Type")?.includes("html") && !response.url.endsWith(".html");
  return response.status === 200 && !response.redirected && !isPage;
}

/**
 * A file of a release. It never changes, so the copy that a page has just loaded will do.
 * @param {string} url
 */
async function download(url) {
  for (const cache of /** @type {const} */ (["force-cache", "reload"])) {
    const response = await fetch(url, { cache });
    if (isSound(response)) return response;
  }
  throw new Error(`The host does not have ${url}`);
}

/**
 * Stores all of a release. Its page goes in last, and so marks it as whole.
 * @param {string} release
 * @param {string} html
 */
async function keep(release, html) {
  const cache = await caches.open(HOME + release);
  if (await cache.match(HOME)) return;
  const listed = (/** @type {string} */ name) => new RegExp(`data-${name}="([^"]*)"`).exec(html)?.[1].split(" ") ?? [];
  // A first visit fetches the later files once it has started. An update must not take them away.
  const files = [...listed("files"), ...((await keptPage()) ? listed("later") : [])];
  const store = async (/** @type {string} */ url) =>
    (await cache.match(url, { ignoreVary: true })) ?? cache.put(url, await download(url));
  await Promise.all(files.map((file) => store(`${HOME}${release}/${file}`)));
  // Made anew, since a browser refuses a page that once came through a redirect.
  await cache.put(HOME, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function install() {
  const html = await (await fetch(HOME, { cache: "no-cache" })).text();
  if (releaseOf(html) !== RELEASE) throw new Error("The host is between two releases");
  await keep(RELEASE, html);
}

async function activate() {
  const others = (await ownCaches()).filter((name) => name !== HOME + RELEASE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The page of the latest release that is whole. */
async function keptPage() {
  for (const cacheName of await ownCaches()) {
    const page = await caches.match(HOME, { cacheName });
    if (page) return page;
  }
}

/**
 * What `work` gives, or nothing if it fails or takes longer than `milliseconds`.
 * @template T
 * @param {number} milliseconds
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
function within(milliseconds, work) {
  const timeout = new Promise((resolve) => setTimeout(resolve, milliseconds));
  return Promise.race([work.catch(() => undefined), timeout]);
}

/**
 * The newest page that will start. A redirect is left to the browser, which must see it.
 * @param {FetchEvent} event
 */
async function page(event) {
  const fresh = fetch(event.request.url, { cache: "no-cache", redirect: "manual" });
  const kept = await within(PAGE_PATIENCE_MS, keptPage());
  if (!kept) return fresh;
  const read = fresh.then(async (response) => ({ response, html: await response.clone().text() }));
  const { response, html = "" } = (await within(PAGE_PATIENCE_MS, read)) ?? {};
  if (response?.type === "opaqueredirect") return response;
  if (!response?.ok) return kept;
  const release = releaseOf(html);
  if (!release) return response;
  // Where there is no room for it, a release is taken as it comes.
  const isReady = keep(release, html).then(
    () => true,
    (error) => error.name === "QuotaExceededError",
  );
  event.waitUntil(isReady);
  return (await within(RELEASE_PATIENCE_MS, isReady)) ? response : kept;
}

/**
 * A file of some release. A request to reload replaces a copy that was found damaged.
 * @param {FetchEvent} event
 * @param {string} release
 */
async function file(event, release) {
  const { request } = event;
  const kept = request.cache !== "reload" && (await caches.match(request, { ignoreVary: true }).catch(() => null));
  if (kept) return kept;
  const response = await fetch(request);
  if (isSound(response)) {
    const copy = response.clone();
    event.waitUntil(caches.open(HOME + release).then((cache) => cache.put(request, copy)));
  }
  return response;
}

/**
 * Keeps what another app has shared, for the page to open.
 * @param {Request} request
 */
async function share(request) {
  await (await caches.open(SHARE)).put(SHARE, new Response(await request.formData()));
  return Response.redirect(HOME, 303);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (!address.startsWith(HOME)) return;
  const [first] = address.slice(HOME.length).split("/");
  if (first.startsWith("app-")) event.respondWith(file(event, first));
  else if (address === SHARE && event.request.method === "POST") event.respondWith(share(event.request));
  else if (event.request.mode === "navigate" && [HOME, `${HOME}index.html`].includes(address)) {
    event.respondWith(page(event));
  }
});
