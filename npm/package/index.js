// The package's functions. `sokoscope.d.ts` describes them.

import { startWorker } from "./remote.js";

/** @type {Promise<typeof import("./engine.js")> | undefined} */
let engine;

// `texts.map(parse)` passes an index in the place of the options.
/** @type {typeof import("./sokoscope.js").parse} */
export const parse = (text, options) => call("parse", text, typeof options === "object" ? options : {});

/** @type {typeof import("./sokoscope.js").check} */
export const check = (xsb, options) => call("check", xsb, options);

/** @type {typeof import("./sokoscope.js").solve} */
export const solve = (xsb, options) => call("solve", xsb, options);

/** @type {typeof import("./sokoscope.js").analyze} */
export const analyze = (xsb, options) => call("analyze", xsb, options);

/** @type {typeof import("./sokoscope.js").rate} */
export const rate = (xsb, options) => call("rate", xsb, options);

/** @type {typeof import("./sokoscope.js").generate} */
export const generate = (options = {}) => {
  const seed = options?.seed ?? Math.random().toString(16).slice(2, 10);
  return call("generate", "", typeof options === "object" ? Object.assign({}, options, { seed }) : options);
};

/**
 * A page gets a worker, since some steps take longer than a frame.
 * @returns {Promise<typeof import("./engine.js")>}
 */
function startEngine() {
  const here = () => import("./engine.js");
  return typeof document === "undefined" ? here() : startWorker().catch(here);
}

/**
 * @param {import("./engine.js").Request["name"]} name
 * @param {string} text
 * @param {{ legend?: string, signal?: AbortSignal, onProgress?: (progress: any) => void }} [settings]
 * @returns {Promise<any>}
 */
async function call(name, text, settings = {}) {
  if (typeof text !== "string") throw new TypeError(`${name} takes its levels as a string`);
  if (typeof settings !== "object") throw new TypeError(`${name} takes its options as an object`);
  const { signal, onProgress, ...options } = settings ?? {};
  signal?.throwIfAborted();
  const request = { name, text, options: JSON.stringify(options) };
  engine ??= startEngine();
  // Listeners would take longer than a small level does.
  const answer = signal || onProgress ? watch(engine, request, signal, onProgress) : (await engine).run(request, {});
  return JSON.parse(/** @type {string} */ (await answer));
}

/**
 * A call that ends when `signal` aborts, or when `onProgress` throws.
 * @param {Promise<typeof import("./engine.js")>} engine
 * @param {import("./engine.js").Request} request
 * @param {AbortSignal} [signal]
 * @param {(progress: any) => void} [onProgress]
 * @returns {Promise<string | undefined>}
 */
async function watch(engine, request, signal, onProgress) {
  const controller = new AbortController();
  const abort = () => controller.abort(signal?.reason);
  signal?.addEventListener("abort", abort);
  /** @param {string} json */
  const report = (json) => {
    try {
      if (!controller.signal.aborted) onProgress?.({ ...JSON.parse(json), status: "running" });
    } catch (error) {
      controller.abort(error);
    }
  };
  const watcher = { signal: controller.signal, onProgress: onProgress && report };
  try {
    return await new Promise((resolve, reject) => {
      controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
      engine.then(({ run }) => run(request, watcher)).then(resolve, reject);
    });
  } finally {
    signal?.removeEventListener("abort", abort);
  }
}
