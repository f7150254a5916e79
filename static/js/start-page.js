// Starts the page, then the service worker. The watchdog in index.html deals with a failure.

import { openShared } from "./shared.js";
import "./translation.js";

const root = document.documentElement;

/** Fetches the files that no first visit should wait for. The service worker stores them on the way. */
async function storeLaterFiles() {
  const { serviceWorker } = navigator;
  if (!serviceWorker.controller) await new Promise((resolve) => (serviceWorker.oncontrollerchange = resolve));
  for (const file of root.dataset.later?.split(" ") ?? []) {
    const url = `${root.dataset.release}/${file}`;
    if (!(await caches.match(url, { ignoreVary: true }))) await (await fetch(url, { priority: "low" })).blob();
  }
}

try {
  const bindings = await import(new URL("page.js", import.meta.url).href);
  await bindings.default();
  root.dataset.started = "true";
} catch (error) {
  console.error(error);
  dispatchEvent(new Event("sokoscope-failed"));
}

// Without one, as in a private window or a sandboxed frame, the site still works online.
try {
  if (root.dataset.started) {
    await navigator.serviceWorker.register("offline.js");
    await Promise.all([openShared(), storeLaterFiles()]);
  }
} catch (error) {
  console.info(error);
}
