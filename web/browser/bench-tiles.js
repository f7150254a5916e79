// Times the Tiles page in Chromium, with its default tables, on a file of 4×4 boards.
//
//     ./dev build && ./dev bench-tiles ../shared/tiles/korf100.txt

import { chromium } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { launchOptions, startHost } from "./host.js";

const boards = (await readFile(process.argv[2], "utf8")).trim().split("\n");
const host = await startHost();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  const times = [];
  let moves = 0;
  for (const board of boards) {
    const tiles = board.trim().split(/[\s,]+/);
    await page.goto(`${host.url}#/tiles?board=${tiles.join("-")}`);
    await page.locator(`[data-tiles="${tiles.join(" ")}"]`).waitFor();
    await page.getByTestId("share").first().waitFor();
    /** @type {number} */
    const time = await page.getByTestId("solve").evaluate((button) => {
      const start = performance.now();
      return new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("No solution within a minute")), 60_000);
        const look = () => document.querySelector("[data-status=solved]") && resolve(performance.now() - start);
        new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true });
        button.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      });
    });
    times.push(time);
    console.log(`Board ${times.length}: ${time.toFixed(0)} ms`);
    moves += parseInt((await page.getByTestId("status").innerText()).replace(/\D+/, ""));
  }
  times.sort((a, b) => a - b);
  const [median, worst] = [times[times.length >> 1], times[times.length - 1]].map((time) => time.toFixed(0));
  console.log(`${boards.length} boards, ${moves} moves. From the click to the solution: median ${median} ms, worst ${worst} ms.`);
} finally {
  await browser.close();
  host.close();
}
