// The storage journeys on a real profile, across restarts, in Chromium and in a stock Firefox.
// Playwright drives only its own Firefox, so this uses Puppeteer.

import { chromium } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { expect, levelLink, test } from "./harness.js";
import { launchOptions } from "./host.js";
import { SMALL } from "./levels.js";
import { KEYS, unreliableStorage } from "./library.js";

const BROWSERS = {
  chrome: {
    executablePath: launchOptions.executablePath ?? chromium.executablePath(),
    headless: "shell",
    args: [...launchOptions.args, "--no-sandbox"],
  },
  firefox: { executablePath: process.env.FIREFOX },
};

/** A tab, worked by test ids. It is brought to the front first, as a user's would be. */
async function open(browser, url) {
  const page = await browser.newPage();
  await page.setViewport({ width: 1360, height: 820 });
  await page.evaluateOnNewDocument(unreliableStorage);
  await page.goto(url);
  const select = (selector) => page.bringToFront().then(() => page.waitForSelector(selector));
  const find = (id, condition = "") => select(`[data-testid=${id}]${condition}`);
  await find("board");
  return {
    page,
    select,
    find,
    click: async (selector) => (await select(selector)).evaluate((element) => element.click()),
    says: (text) => page.waitForFunction((text) => document.body.textContent.includes(text), { polling: 50 }, text),
    async play(lurd) {
      for (const letter of lurd) await (await find("board")).press(KEYS[letter.toLowerCase()]);
    },
  };
}

for (const [name, options] of Object.entries(BROWSERS)) {
  test(`${name}: work outlasts reloads, a second tab, failing storage and a restart`, async ({ host }, info) => {
    test.skip(!options.executablePath, "The browser is not installed");
    const session = async (use) => {
      const browser = await puppeteer.launch({ ...options, browser: name, userDataDir: info.outputPath("profile") });
      await use(browser).finally(() => browser.close());
    };

    await session(async (browser) => {
      const first = await open(browser, host.url);
      await first.click("[data-testid=manage]");
      await (await first.find("restore-input")).uploadFile("web/browser/fixtures/release-1.json");
      await first.says("Restored 13 items.");

      await first.page.evaluate((hash) => (location.hash = hash), `${levelLink(SMALL)}&title=Gift`);
      await first.says("Gift");
      await first.play("udr");
      await first.page.reload();
      await first.find("solution", "[data-lurd=udr]");
      await first.click("[data-testid=solve-from-start]");
      await first.find("solution", "[data-lurd=rRR]");
      await first.click("[data-testid=undo]");
      await first.find("solution", "[data-lurd=udr]");
      await first.find("kept", "[data-state=kept]");

      const second = await open(browser, host.url);
      await second.find("solution", "[data-lurd=udr]");
      await second.page.evaluate(() => globalThis.storage.close());
      await second.play("R");
      await first.find("solution", "[data-lurd=udrR]");

      await second.page.evaluate(() => (globalThis.storage.fails = true));
      await second.play("u");
      await second.find("kept", "[data-state=failed]");
      await second.page.evaluate(() => (globalThis.storage.fails = false));
      await second.page.keyboard.press("z");
      await second.find("moves", "[data-value='4']");
      await second.find("kept", "[data-state=kept]");
      await second.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
    });

    host.close();
    await session(async (browser) => {
      const tab = await open(browser, host.url);
      await tab.find("solution", "[data-lurd=udrRu]");
      await tab.find("moves", "[data-value='4']");
      await tab.find("game", "[data-by=solver]");
      expect(await tab.page.$eval("h1", (title) => title.textContent)).toBe("Gift");
      await tab.says("Old halls");
      await tab.click("nav a[href='#/edit']");
      await tab.says("Old draft");
    });
  });
}
