// Times first visits to dist/ on a throttled phone, from the request until a key has moved the
// player. The target is 2 s.
//
//     ./dev build && ./dev bench-visit

import { chromium } from "@playwright/test";
import { gzipSync } from "node:zlib";
import { launchOptions, readDist, startHost } from "./host.js";

const VISITS = 7;
const CPU_SLOWDOWN = 4;
const NETWORK = { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: 5e6 / 8 };

const host = await startHost();
// A real host compresses once, and not during each visit.
/** @type {Map<string, Uint8Array | null>} */
const compressed = new Map();
host.headers = { "Content-Encoding": "gzip" };
host.read = async (/** @type {string} */ path) => {
  if (!compressed.has(path)) compressed.set(path, await readDist(path).then((file) => file && new Uint8Array(gzipSync(file))));
  return compressed.get(path) ?? null;
};

/** The milliseconds of a visit by a browser that has never been there. */
async function visit() {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true });
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", NETWORK);
    await page.goto(host.url, { waitUntil: "commit" });
    return await page.evaluate(async () => {
      while (document.querySelector("[data-testid=moves]")?.getAttribute("data-value") !== "1") {
        document.querySelector("[data-testid=board]")?.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
        await new Promise(requestAnimationFrame);
      }
      return performance.now();
    });
  } finally {
    await browser.close();
  }
}

try {
  await visit();
  const times = [];
  for (let round = 0; round < VISITS; round++) times.push(await visit());
  times.sort((a, b) => a - b);
  console.log(`A playable board: median ${times[VISITS >> 1].toFixed(0)} ms, worst ${times[VISITS - 1].toFixed(0)} ms, of ${VISITS}`);
} finally {
  host.close();
}
