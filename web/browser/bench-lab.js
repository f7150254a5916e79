// Times the Lab in Chromium: its opening example, and a microscope step at the end of the longest
// recording.
//
//     ./dev build && ./dev bench-lab

import { chromium } from "@playwright/test";
import { launchOptions, startHost } from "./host.js";

/** A level on which classic search is still widening after 50,000 expansions. */
const HALL = "############|#@         #|# $ $ $ $  #|#        ..#|# $ $ $ $..#|#        ..#|#        ..#|############";
const STEPS = 21;

const host = await startHost();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 1000 }, serviceWorkers: "block" });
  page.setDefaultTimeout(120_000);
  await page.goto(`${host.url}#/lab`);
  await page.locator("[data-testid=lab-status][data-status=done]").waitFor();
  const opening = await page.evaluate(() => performance.now());
  console.log(`From the first request to the finished example: ${opening.toFixed(0)} ms.`);

  await page.goto(`${host.url}#/lab/microscope?deadlocks=corner&level=${encodeURIComponent(HALL)}`);
  for (const count of ["10,000", "50,000"]) await page.getByRole("button", { name: `Record ${count} nodes` }).click();
  await page.locator('[data-testid=scrubber][max="49999"]').waitFor();
  await page.getByTestId("to-end").click();
  const times = [];
  while (times.length < STEPS) {
    const time = await page.getByTestId("step-back").evaluate(async (button) => {
      const start = performance.now();
      button.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      // The first frame draws the step, and the second begins once that is done.
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      return performance.now() - start;
    });
    times.push(time);
  }
  times.sort((a, b) => a - b);
  const [median, worst] = [times[STEPS >> 1], times[STEPS - 1]].map((time) => time.toFixed(0));
  console.log(`A microscope step with 50,000 nodes recorded: median ${median} ms, worst ${worst} ms.`);
} finally {
  await browser.close();
  host.close();
}
