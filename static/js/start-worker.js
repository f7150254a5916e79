// Starts a worker. Any failure must reach the page as an `error` event, so that it replaces us.

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reportError(event.reason);
});

import(new URL("worker.js", import.meta.url).href).then((bindings) => bindings.default());
