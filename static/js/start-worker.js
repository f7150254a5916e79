// Starts a worker. Any failure must reach the page as an `error` event, so that it replaces us.

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reportError(event.reason);
});

// A worker is named after the address of its module's bindings.
import(self.name).then((bindings) => bindings.default());
