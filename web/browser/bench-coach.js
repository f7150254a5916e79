// Times the coach's jobs in Chromium, on each level of a file: par, the review of a wasteful win,
// and the first hint. A time runs from the message to a worker that has started, to its answer.
//
//     ./dev build && ./dev bench-coach static/levels/microban.sok
//
// With --hints, only the first hint is timed, with no solution known. With --every N, every Nth level.

import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { launchOptions, readDist, startHost } from "./host.js";

const { values: options, positionals: [file] } = parseArgs({
  allowPositionals: true,
  options: { hints: { type: "boolean", default: false }, every: { type: "string", default: "1" } },
});
const boards = readFileSync(file, "utf8").replaceAll("\r", "").match(/(^ *#[ #@+$*.]*\n){3,}/gm) ?? [];
const levels = boards.map((board) => board.trimEnd()).filter((_, index) => index % Number(options.every) === 0);
const release = String(await readDist("index.html")).match(/app-[0-9a-f]+/)?.[0];

/**
 * Runs in the page, and gives the milliseconds of each task on each level.
 * @param {{ levels: string[], scripts: string, hintsOnly: boolean }} task
 */
async function measure({ levels, scripts, hintsOnly }) {
  /** A hint that has not come by then counts as never. */
  const MOST_MS = 5000;
  const worker = new Worker(`${scripts}start-worker.js`, { type: "module", name: `${scripts}worker.js` });
  /** @type {Promise<never>} */
  const crash = new Promise((_, reject) => (worker.onerror = (event) => reject(new Error(event.message))));
  await Promise.race([crash, new Promise((resolve) => (worker.onmessage = resolve))]);
  /** @type {Record<string, number[]>} */
  const times = {};
  /**
   * @param {string} label
   * @param {object[]} messages
   * @param {(report: any) => boolean} isAnswer
   * @returns {Promise<any>} The report that answered.
   */
  const time = (label, messages, isAnswer) =>
    Promise.race([crash, new Promise((resolve) => {
      /** @type {unknown} */
      let answer;
      let taken = Infinity;
      const start = performance.now();
      const limit = label.includes("hint") ? setTimeout(() => worker.postMessage("Cancel"), MOST_MS) : undefined;
      worker.onmessage = ({ data }) => {
        if (data.Report && !answer && isAnswer(data.Report)) {
          [answer, taken] = [data.Report, performance.now() - start];
          if (limit) worker.postMessage("Cancel");
        } else if (data.Ended) {
          clearTimeout(limit);
          (times[label] ??= []).push(taken);
          resolve(answer);
        }
      };
      messages.forEach((message) => worker.postMessage(message));
    })]);
  for (const level of levels) {
    const look = { serial: 1, line: "", made: 0, known: [], wants: { to_go: false, every_push: false, hint: true } };
    await time("The first hint", [{ Start: ["coach", { level }] }, { Command: look }], (advice) => advice.stages.length > 0);
    if (hintsOnly) continue;
    const par = await time("Par", [{ Start: ["par", { level, known: [], least_moves: 0, least_pushes: 0 }] }], (par) => par.is_finished);
    if (!par.by_pushes) continue;
    // After every third step that pushes nothing, the player steps back and forth.
    let steps = 0;
    const game = par.by_pushes.replace(/[lrud]/g, (/** @type {string} */ step) => (steps++ % 3 ? step : step + "rldu"["lrud".indexOf(step)] + step));
    await time("A review", [{ Start: ["review", { level, game, known: [par.by_moves] }] }], (review) => review.is_finished);
  }
  return times;
}

const host = await startHost();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(`${host.url}about.html`);
  const times = await page.evaluate(measure, { levels, scripts: `${host.url}${release}/js/`, hintsOnly: options.hints });
  for (const [label, all] of Object.entries(times)) {
    all.sort((a, b) => a - b || 0);
    const [median, most, worst] = [0.5, 0.9, 1].map((share) => all[Math.ceil(share * all.length) - 1].toFixed(0));
    console.log(`${label}, on ${all.length} levels: median ${median} ms, nine in ten within ${most} ms, worst ${worst} ms.`);
  }
} finally {
  await browser.close();
  host.close();
}
