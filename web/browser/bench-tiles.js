// Times the Tiles page in Chromium, with its default tables: to the proof of each 4×4 board of a
// file, or to the first solution of a size's first board on a first visit.
//
//     ./dev build && ./dev bench-tiles ../shared/tiles/korf100.txt
//     ./dev bench-tiles 5x5 10x10

import { chromium } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { launchOptions, startHost } from "./host.js";

const VISITS = 5;

/**
 * Presses Solve, and gives the milliseconds until `selector` is on the page.
 * @param {import("@playwright/test").Page} page @param {string} selector @returns {Promise<number>}
 */
function timeSolve(page, selector) {
  return page.getByTestId("solve").evaluate((button, selector) => {
    const start = performance.now();
    return new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error("No solution within a minute")), 60_000);
      const look = () => document.querySelector(selector) && resolve(performance.now() - start);
      new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true });
      button.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    });
  }, selector);
}

/** @param {number[]} times */
function summary(times) {
  times.sort((a, b) => a - b);
  return `median ${times[times.length >> 1].toFixed(0)} ms, worst ${times[times.length - 1].toFixed(0)} ms`;
}

/** @param {import("@playwright/test").Page} page */
async function moves(page) {
  return Number(await page.getByTestId("stat-best").getAttribute("data-value"));
}

/** @param {string} file */
async function prove(file) {
  const boards = (await readFile(file, "utf8")).trim().split("\n");
  const page = await browser.newPage({ reducedMotion: "reduce" });
  const times = [];
  let total = 0;
  for (const board of boards) {
    const tiles = board.trim().split(/[\s,]+/);
    await page.goto(`${host.url}#/tiles?board=${tiles.join("-")}`);
    await page.locator(`[data-tiles="${tiles.join(" ")}"]`).waitFor();
    await page.getByTestId("share").first().waitFor();
    times.push(await timeSolve(page, "[data-status=solved]"));
    console.log(`Board ${times.length}: ${times[times.length - 1].toFixed(0)} ms`);
    total += await moves(page);
  }
  console.log(`${boards.length} boards, ${total} moves. From the click to the proof: ${summary(times)}.`);
}

/** Solve is pressed as soon as it shows, so the worker's start and its tables count. @param {string} size */
async function answer(size) {
  const [times, lengths] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  while (times.length < VISITS) {
    const page = await browser.newPage({ reducedMotion: "reduce" });
    await page.goto(`${host.url}#/tiles?size=${size}`);
    times.push(await timeSolve(page, "[data-testid=arrow]"));
    lengths.push(await moves(page));
    await page.close();
  }
  console.log(`${size}, from the click to a first solution: ${summary(times)}; ${lengths.join(", ")} moves.`);
}

const host = await startHost();
const browser = await chromium.launch(launchOptions);
try {
  for (const subject of process.argv.slice(2)) await (/^\d+x\d+$/.test(subject) ? answer(subject) : prove(subject));
} finally {
  await browser.close();
  host.close();
}
