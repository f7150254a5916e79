// Starts the page, then the service worker.

try {
  const bindings = await import(new URL("page.js", import.meta.url).href);
  await bindings.default();
  // Without one, as in a private window, the site still works online.
  navigator.serviceWorker?.register("offline.js").catch(console.info);
} catch (error) {
  const message = document.getElementById("loading");
  if (message) message.textContent = `Sokoscope could not start. Reload to try again. (${error})`;
}
