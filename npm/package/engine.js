// Runs calls on this thread, in slices between which its other tasks get their turn.

import { patterns, wasm } from "./binaries.js";
import init, { Call, loadPatterns, parse } from "./bindings.js";

/** @typedef {{ name: "parse" | "check" | "solve" | "analyze" | "rate" | "generate", text: string, options: string }} Request */
/** @typedef {{ signal?: AbortSignal, onProgress?: (json: string) => void }} Watcher */

/** Half a frame. */
const SLICE_MS = 8;
const PROGRESS_MS = 100;

/** @type {Promise<void> | undefined} */
let loading;
/** @type {Promise<unknown>} */
let lastSearch = Promise.resolve();
/**
 * All calls share one slice, so that a loop over small levels lets other tasks in too.
 * @type {Promise<void> | undefined}
 */
let pause;
let sliceEnd = 0;

/**
 * The answer as JSON, or nothing if the call is cancelled. Searches take turns, so that each has
 * its whole time and memory.
 * @param {Request} request
 * @param {Watcher} watcher
 * @returns {Promise<string | undefined>}
 */
export function run(request, watcher) {
  if (request.name === "parse" || request.name === "check") return drive(request, watcher);
  const answer = lastSearch.then(() => drive(request, watcher));
  lastSearch = answer.catch(() => {});
  return answer;
}

/** @type {typeof run} */
async function drive({ name, text, options }, watcher) {
  await (loading ??= load());
  /** @type {Call | undefined} */
  let call;
  let [start, reported] = [0, 0];
  const seconds = () => (performance.now() - start) / 1000;
  try {
    for (;;) {
      do await pause;
      while (mustPause());
      if (watcher.signal?.aborted) return;
      if (name === "parse") return parse(text, options);
      if (!call) {
        start = reported = performance.now();
        call = new Call(name, text, options);
      }
      if (!call.step(seconds())) {
        const ended = call;
        call = undefined;
        return ended.finish(seconds());
      }
      if (watcher.onProgress && performance.now() - reported >= PROGRESS_MS) {
        reported = performance.now();
        const progress = call.progress(seconds());
        if (progress) watcher.onProgress(progress);
      }
    }
  } finally {
    call?.free();
  }
}

/** @returns {boolean} */
function mustPause() {
  if (performance.now() < sliceEnd) return false;
  pause ??= nextTask().then(() => {
    pause = undefined;
    sliceEnd = performance.now() + SLICE_MS;
  });
  return true;
}

/**
 * Browsers delay a timer by 4 ms or more, and a message not at all.
 * @returns {Promise<unknown>}
 */
function nextTask() {
  return new Promise((resolve) => {
    if (globalThis.setImmediate) return void globalThis.setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** @returns {Promise<void>} */
async function load() {
  await init({ module_or_path: decode(wasm) });
  loadPatterns(decode(patterns));
}

/**
 * @param {string} base64
 * @returns {Uint8Array}
 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
