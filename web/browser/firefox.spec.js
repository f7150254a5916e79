// The main journey in a stock Firefox. Playwright drives only its own build, so this uses Puppeteer.

import puppeteer from "puppeteer-core";
import { levelLink, test } from "./harness.js";

test.skip(!process.env.FIREFOX, "Firefox is not installed");

test("Firefox opens a file, solves it, replays the solution and explains a deadlock", async ({ host }) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  try {
    const page = await browser.newPage();
    const find = (id, condition = "") => page.waitForSelector(`[data-testid=${id}]${condition}`);
    await page.setViewport({ width: 1360, height: 820 });
    await page.goto(host.url);
    const before = await (await find("board")).evaluate((board) => board.dataset.xsb);
    await (await find("file-input")).uploadFile("test_maps/test_map1");
    await page.waitForFunction((xsb) => document.querySelector("[data-xsb]").dataset.xsb !== xsb, {}, before);

    await (await find("solve")).click();
    await find("status", "[data-status=solved]");
    await find("board", ":not([data-xsb*='$'])");

    await page.evaluate((hash) => (location.hash = hash), levelLink(["######", "#.@$ #", "######"]));
    await (await find("board", "[data-xsb*='.@$']")).press("ArrowRight");
    await find("deadlock", "[data-kind=corner]");
  } finally {
    await browser.close();
  }
});
