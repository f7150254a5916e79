// Starts a worker. Any failure must reach the page as an `error` event, so that it replaces us.

import { load } from "./load.js";

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reportError(event.reason);
});

load("worker");
