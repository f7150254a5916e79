// Part of index.html, so that it runs even if no other file arrives. When the page does not start,
// it falls back on a release that is stored whole, or else says why.
//
// The service worker of the first release shows a new page without waiting for its files.

{
  const PATIENCE_MS = 8000;
  const { release } = document.documentElement.dataset;
  const isWaiting = () => !document.documentElement.dataset.started;

  const earlierPage = async () => {
    const home = (await navigator.serviceWorker.getRegistration())?.scope;
    // Only a service worker can supply that page's files, and one fall is enough.
    if (!home || !navigator.serviceWorker.controller || "hasFallenBack" in window) return;
    for (const cacheName of (await caches.keys()).reverse()) {
      const page = cacheName !== home + release && (await caches.match(home, { cacheName }));
      if (page) return page.text();
    }
  };

  const giveUp = async (/** @type {string} */ message) => {
    const html = isWaiting() && (await earlierPage().catch(() => undefined));
    if (!isWaiting() || document.documentElement.dataset.release !== release) return;
    if (html) {
      Object.assign(window, { hasFallenBack: true });
      stop();
      document.open();
      document.write(html);
      document.close();
    } else {
      document.getElementById("loading")?.replaceChildren(message);
    }
  };

  const FAILED =
    origin === "null"
      ? "Sokoscope cannot start in this frame. Its sandbox needs allow-same-origin, or the host must allow CORS."
      : "Sokoscope could not start, because some of its files did not arrive. Reload to try again.";
  addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && giveUp(FAILED), true);
  addEventListener("sokoscope-failed", () => giveUp(FAILED));
  setTimeout(giveUp, PATIENCE_MS, "Sokoscope is still loading. If this goes on, check the connection and reload.");
}
