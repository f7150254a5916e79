// Compares where the parts of each page lie with the layouts that were approved, on three screens.
//
// SOKOSCOPE_APPROVE=1 writes them anew to layouts/, and a picture of each to test-results/layouts/.
// Look at every picture before you commit them.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, levelLink, test } from "./harness.js";
import { HALL } from "./levels.js";
import { chooseOptions, play, press } from "./library.js";

const SCREENS = { desktop: [1360, 820], phone: [375, 667], sideways: [740, 360] };
const NARROWEST = [320, 568];
const PARTS = "header, nav, main, aside, dialog, table, .panel, .board, .tabs, .caption, .playback, .primary";
/** How far a part may be off, in pixels or as a share: about a line of text. */
const SLACK = { pixels: 24, share: 0.05 };
/** The first parts of a long page stand for the rest. */
const MOST_PARTS = 16;

const PARKING = ["####", "# .#", "#  ###", "#*@  #", "#  $ #", "#  ###", "####"];
const SOLUTION = "dlUrrrdLullddrUluRuulDrddrruLdlUU";
const shown = (page, id) => page.getByTestId(id).first().waitFor();
const untilPar = (page) => page.locator("[data-testid=par][data-state=known]").waitFor();

/** An address, and what leads from it to a state that stands still. */
const STATES = {
  arriving: ["", untilPar],
  stuck: ["", (page) => untilPar(page).then(() => play(page, "dR")).then(() => page.locator("[data-testid=way-back]:enabled").waitFor())],
  solution: [`${levelLink(PARKING, SOLUTION)}&step=3`, untilPar],
  won: ["", (page) => untilPar(page).then(() => play(page, `ud${SOLUTION}`)).then(() => shown(page, "moment"))],
  searching: [
    levelLink(HALL),
    async (page) => {
      await chooseOptions(page, { Search: "Classic (breadth-first)" });
      await page.getByTestId("solve").click();
      await shown(page, "watch");
      await page.getByTestId("pause").click();
    },
  ],
  adding: ["", (page) => untilPar(page).then(() => press(page, "Add a level"))],
  learn: ["#/learn", (page) => page.locator(".board .arrow").first().waitFor()],
  lesson: ["#/learn/planning", (page) => page.locator(".board").first().waitFor()],
  homework: ["#/learn/homework", (page) => page.locator(".primary").first().waitFor()],
  lab: ["#/lab", (page) => page.locator("[data-testid=lab-status][data-status=done]").waitFor()],
  rules: ["#/lab/rules", (page) => page.locator(".tabs").waitFor()],
  edit: ["#/edit", (page) => expect(page.getByTestId("editor-status")).toContainText("Solvable")],
  tiles: ["#/tiles", (page) => page.locator(".primary").first().waitFor()],
};

/** One font for every machine. It is wider than any system's, so what fits here fits there. */
const FONT = [400, 700].map((weight) => {
  const file = new URL(import.meta.resolve(`@fontsource/dejavu-sans/files/dejavu-sans-latin-${weight}-normal.woff2`));
  return `@font-face { font-family: Measured; font-weight: ${weight}; src: url(data:font/woff2;base64,${readFileSync(file, "base64")}) }`;
});

/** A line for each visible part: its name, and its left, top, width and height. */
const measure = (page) =>
  page.locator(PARTS).evaluateAll((parts) =>
    parts
      .filter((part) => part.checkVisibility())
      .map((part) => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return [[part.localName, part.classList[0]].filter(Boolean).join("."), ...[x, y + scrollY, width, height].map(Math.round)].join(" ");
      }),
  );

/** `line`, unless it is near enough to `approved` to pass for it. */
function unlessNear(line, approved = "") {
  const [[name, ...box], [wanted, ...near]] = [line.split(" "), approved.split(" ")];
  const isNear = (value, at) => Math.abs(value - near[at]) <= Math.max(SLACK.pixels, SLACK.share * near[at]);
  return name === wanted && box.every(isNear) ? approved : line;
}

for (const [state, [address, reach]] of Object.entries(STATES)) {
  test(`${state} is laid out as approved, and fits the narrowest phone`, async ({ page }) => {
    await page.goto(address);
    await page.addStyleTag({ content: `${FONT.join("")} :root { --sans: Measured !important }` });
    await reach(page);
    await page.evaluate(() => document.fonts.ready);
    const [file, layouts] = [new URL(`layouts/${state}.json`, import.meta.url), {}];
    for (const [screen, [width, height]] of Object.entries(SCREENS)) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => scrollTo(0, 0));
      const layout = async () => (await measure(page)).slice(0, MOST_PARTS);
      if (process.env.SOKOSCOPE_APPROVE) {
        await page.waitForLoadState("networkidle");
        await page.screenshot({ path: `test-results/layouts/${screen}-${state}.png` });
        layouts[screen] = await layout();
        mkdirSync(new URL(".", file), { recursive: true });
        writeFileSync(file, `${JSON.stringify(layouts, null, 1)}\n`);
      }
      const approved = JSON.parse(readFileSync(file, "utf8"))[screen];
      await expect.poll(async () => (await layout()).map((line, at) => unlessNear(line, approved[at])), screen).toEqual(approved);
    }
    await page.setViewportSize({ width: NARROWEST[0], height: NARROWEST[1] });
    const overflows = await page.locator("html, dialog").evaluateAll((all) => all.map((part) => part.scrollWidth - part.clientWidth));
    expect(Math.max(...overflows)).toBe(0);
  });
}
