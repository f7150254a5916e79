// Takes screenshots of dist/: FILE.png, FILE-dark.png, FILE-phone.png and FILE-phone-dark.png.
//
//     ./dev shot '#/learn' /tmp/learn 'await page.getByTestId("solve").click()'
//
// The last argument, which is optional, is Playwright code to run first.

import { chromium } from "@playwright/test";
import { launchOptions, startHost } from "./host.js";

const [hash, file, script = ""] = process.argv.slice(2);
const SETTLE_MS = 400;
const SCREENS = { "": { width: 1360, height: 820 }, "-phone": { width: 375, height: 700 } };

const host = await startHost();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: SCREENS[""], serviceWorkers: "block" });
  page.on("console", (message) => console.log(message.text()));
  page.on("pageerror", (error) => console.log(error));
  await page.goto(host.url + hash);
  await page.locator("main").waitFor();
  await new Function("page", `return (async () => { ${script} })()`)(page);
  for (const [suffix, screen] of Object.entries(SCREENS)) {
    await page.setViewportSize(screen);
    for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
      await page.emulateMedia({ colorScheme });
      await page.waitForTimeout(SETTLE_MS);
      const path = `${file}${suffix}${colorScheme === "dark" ? "-dark" : ""}.png`;
      await page.screenshot({ path, fullPage: true });
    }
  }
} finally {
  await browser.close();
  host.close();
}
