// The engine in a Web Worker. `remote.js` is the other end.

import { run } from "./engine.js";

/** @type {Map<number, AbortController>} */
const running = new Map();

/** @param {MessageEvent<import("./remote.js").Order>} event */
self.onmessage = async ({ data: { id, request, wantsProgress } }) => {
  if (!request) return running.get(id)?.abort();
  const controller = new AbortController();
  running.set(id, controller);
  /** @param {string} progress */
  const report = (progress) => self.postMessage({ id, progress });
  const watcher = { signal: controller.signal, onProgress: wantsProgress ? report : undefined };
  try {
    self.postMessage({ id, answer: await run(request, watcher) });
  } catch (error) {
    self.postMessage({ id, error });
  }
  running.delete(id);
};
self.postMessage("ready");
