// Starts the page, then the service worker.

import { load } from "./load.js";

try {
  await load("page");
  // Without one, as in a private window, the site still works online.
  navigator.serviceWorker?.register("offline.js").catch(console.info);
} catch (error) {
  const message = document.getElementById("loading");
  if (message) message.textContent = `Sokoscope could not start. Reload to try again. (${error})`;
}
