// Starts the page, then the service worker. The watchdog in index.html deals with a failure.

const root = document.documentElement;

try {
  const bindings = await import(new URL("page.js", import.meta.url).href);
  await bindings.default();
  root.dataset.started = "true";
  // The watchdog has given up just too early, and two releases must not share a page.
  if (!root.isConnected) location.reload();
} catch (error) {
  console.error(error);
  dispatchEvent(new Event("sokoscope-failed"));
}

// Without one, as in a private window or a sandboxed frame, the site still works online.
try {
  if (root.dataset.started) await navigator.serviceWorker.register("offline.js");
} catch (error) {
  console.info(error);
}
