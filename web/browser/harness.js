// What every browser test starts from.

import { test as base, expect } from "@playwright/test";
import axe from "axe-core";
import { startHost } from "./host.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {Awaited<ReturnType<typeof startHost>>} Host */

export { expect };

/**
 * Playwright's `test`, with a `host` of the test's own: `page.goto("#/learn")` opens the site there.
 * A test fails if its page throws, or asks any other origin for anything.
 * @type {ReturnType<typeof base.extend<{ host: Host }>>}
 */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
  host: async ({}, use) => {
    const host = await startHost();
    await use(host);
    host.close();
  },
  baseURL: ({ host }, use) => use(host.url),
  page: async ({ page, host }, use) => {
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(host.url)) faults.push(`requested ${url}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/**
 * The link that opens a level.
 * @param {string[]} rows
 * @param {string} [moves]
 */
export function levelLink(rows, moves) {
  return `#level=${encodeURIComponent(rows.join("|"))}${moves ? `&moves=${moves}` : ""}`;
}

/**
 * The middle of a board's cell, in the page's coordinates.
 * @param {import("@playwright/test").Locator} board
 * @param {number} row
 * @param {number} column
 * @returns {Promise<[number, number]>}
 */
export async function cellPoint(board, row, column) {
  await board.scrollIntoViewIfNeeded();
  return board.locator(".drawing").evaluate(
    (svg, [x, y]) => {
      const toScreen = /** @type {SVGSVGElement} */ (svg).getScreenCTM() ?? undefined;
      const point = new DOMPoint(x, y).matrixTransform(toScreen);
      return [point.x, point.y];
    },
    [column + 0.5, row + 0.5],
  );
}

/**
 * Fails if axe finds a serious or critical violation, in the light theme or the dark.
 * @param {Page} page
 */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
    await page.emulateMedia({ colorScheme });
    /** @type {axe.AxeResults} */
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme}, ${id}: ${html}`));
    expect(serious).toEqual([]);
  }
}

/**
 * Narrows the window to a phone's, and fails if the page then scrolls sideways.
 * @param {Page} page
 */
export async function expectFitsPhone(page) {
  await page.setViewportSize({ width: 375, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
}
