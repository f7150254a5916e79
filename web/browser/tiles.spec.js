// The Tiles page.

import { expect, expectAccessible, expectFitsPhone, test } from "./harness.js";
import { readDist } from "./host.js";

const HARDEST_3X3 = "#/tiles?board=8-0-6-5-4-7-2-3-1";
const REVERSED_4X4 = "#/tiles?board=15-14-13-12-11-10-9-8-7-6-5-4-3-2-1-0";

/** @param {import("@playwright/test").Page} page @param {string} text */
async function type(page, text) {
  await page.getByLabel("Type a board").fill(text);
  await page.getByLabel("Type a board").press("Enter");
}

/** @param {import("@playwright/test").Page} page */
async function leaveAndReturn(page) {
  for (const name of ["Learn", "Tiles"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page.getByRole("link", { name, exact: true })).toHaveAttribute("aria-current", "page");
  }
}

test("a board is solved, played back and explained", async ({ page }) => {
  await page.goto(HARDEST_3X3);
  await expect(page.getByTestId("share")).toHaveCount(2);
  await expect(page.getByTestId("stat-manhattan")).toHaveAttribute("data-value", "21");
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("status")).toContainText("Solved in 31 moves");
  await page.getByTestId("step-forward").click();
  await expect(page.getByText(/the true distance is (30|29)/)).toBeVisible();
  await page.getByTestId("to-end").click();
  await expect(page.getByTestId("board")).toHaveAttribute("data-tiles", "0 1 2 3 4 5 6 7 8");
  await expect(page.getByTestId("stat-sum-of-tables")).toHaveAttribute("data-value", "0");
});

test("a typed board is played by key and click, towards either goal", async ({ page }) => {
  await page.goto("#/tiles");
  await type(page, "1 2 3 4 5 5 7 8 0");
  await expect(page.getByTestId("error")).toContainText("tile 5 is repeated, and tile 6 is missing");
  await type(page, "2, 1, 3, 4, 5, 6, 7, 8, 0");
  await expect(page.getByTestId("status")).toHaveAttribute("data-status", "unsolvable");
  await type(page, "1,2,3,4,5,6,7,8,0");
  await expect(page.getByTestId("status")).toHaveText("Every tile is home.");

  const board = page.getByTestId("board");
  await board.press("ArrowDown");
  await board.getByText("4", { exact: true }).click();
  await expect(board).toHaveAttribute("data-tiles", "1 2 3 0 4 5 7 8 6");
  await page.getByTestId("solve").press("Enter");
  await expect(page.getByTestId("solution")).toHaveAttribute("data-moves", "6 5 4 4 5 6");

  // Another goal is for the typed board, wherever the playback stands.
  await page.getByTestId("to-end").click();
  await page.getByLabel("Goal").selectOption("Blank first");
  await expect(page).toHaveURL(/board=1-2-3-4-5-6-7-8-0$/);
  await expect(page.getByTestId("solution")).toHaveAttribute("data-moves", "6 5 4");
  await page.goBack();
  await expect(page.getByTestId("solution")).toHaveAttribute("data-moves", "6 5 4 4 5 6");
});

test("the small tables are about a megabyte, and the strong ones wait to be asked for", async ({ page, host }) => {
  const fetched = () => {
    const tables = host.sent.filter(({ path }) => path.endsWith(".pdb"));
    return [...new Map(tables.map(({ path, bytes }) => [path, bytes])).values()].reduce((a, b) => a + b, 0);
  };
  await page.goto("#/tiles?goal=blank-first");
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("status")).toHaveAttribute("data-status", "solved");
  const sentence = (await page.getByTestId("status").textContent()) ?? "";
  expect(fetched()).toBeLessThan(800_000);
  await page.getByLabel("Tables", { exact: true }).selectOption({ index: 1 });
  await page.getByTestId("solve").click();
  await expect.poll(fetched).toBeGreaterThan(6_000_000);
  await expect(page.getByTestId("status")).toHaveText(sentence);
});

test("a long search counts as it goes, and stops", async ({ page }) => {
  await page.goto(REVERSED_4X4);
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("stat-generated")).toHaveAttribute("data-value", /^\d{5}/);
  await page.getByTestId("stop").click();
  await expect(page.getByTestId("status")).toContainText(/Stopped. It needs at least \d\d moves/);
});

test("a damaged table is built here", async ({ page, host }) => {
  host.read = async (path) => {
    const file = await readDist(path);
    return path.includes("t1.2.3.4.5-") ? (file?.fill(0, 200, 900) ?? null) : file;
  };
  await page.goto(REVERSED_4X4);
  await expect(page.getByTestId("warning")).toContainText("wrong checksum");
  await expect(page.getByTestId("share")).toHaveCount(3);
});

test("the comparison shows bytes against nodes, and where the cap was reached", async ({ page }) => {
  await page.goto("#/tiles?goal=blank-first");
  await page.getByLabel("Cap on each row").selectOption("100,000 boards");
  await page.getByTestId("compare").click();
  const rows = page.getByTestId("comparison");
  await expect(rows.last()).toContainText(/moves in|Reached the cap/);
  await expect(rows.first()).toContainText("Reached the cap");
  await expect(rows.nth(8)).toContainText("786,240");
  await expect(page.getByTestId("warning")).toHaveCount(0);
  await leaveAndReturn(page);
  await expect(rows.nth(8)).toContainText("786,240");
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("status")).toHaveAttribute("data-status", "solved");
  await expectAccessible(page);
  await expectFitsPhone(page);

  await page.getByLabel("Tables", { exact: true }).selectOption("6-6-3");
  await page.getByTestId("compare").click();
  await expect(rows.nth(2)).toContainText("5,767,440");
});

test("the focus stays put as panels come and go", async ({ page }) => {
  await page.goto("#/tiles?board=1-4-2-3-0-5-6-7-8");
  await page.getByTestId("solve").press("Enter");
  await expect(page.getByText("The estimate along the solution")).toBeVisible();
  await expect(page.getByTestId("solve")).toBeFocused();
  await page.getByTestId("board").press("ArrowUp");
  await expect(page.getByText("The estimate along the solution")).toBeHidden();
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByTestId("board")).toHaveAttribute("data-tiles", "1 4 2 3 7 5 6 8 0");
});

test("the goal has the blank last, and a board that suits the other is offered it", async ({ page }) => {
  await page.goto("#/tiles");
  await expect(page.getByTestId("goal")).toHaveAttribute("data-tiles", /15 0$/);
  await type(page, "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 15 14 _");
  await expect(page.getByTestId("status")).toHaveAttribute("data-status", "unsolvable");
  await type(page, "1 0 2 3\n4 5 6 7");
  await page.getByRole("button", { name: "Aim for blank first" }).click();
  await expect(page.getByTestId("offer")).toHaveCount(0);
  await page.reload();
  await expect(page.getByTestId("goal")).toHaveAttribute("data-tiles", "0 1 2 3 4 5 6 7");
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("solution")).toHaveAttribute("data-moves", "1");
});

test("a run of tiles is one step with an arrow, and each tab keeps its own moves", async ({ page, context }) => {
  await page.goto("#/tiles?board=0-2-3-1-5-6-4-7-8&goal=blank-last");
  const [board, address] = [page.getByTestId("board"), page.url()];
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("next-step")).toHaveText("Slide 4 up, with 1 tile ahead · 1 of 2");
  await page.getByTestId("arrow").locator("..").click();
  await expect(page.getByTestId("arrow")).toHaveAttribute("data-direction", "left");
  await leaveAndReturn(page);
  await expect(board).toHaveAttribute("data-tiles", "1 2 3 4 5 6 0 7 8");
  await expect(page.getByTestId("status")).toContainText("Solved in 4 moves");

  const other = await context.newPage();
  await other.goto(address);
  await other.getByTestId("board").press("ArrowDown");
  await expect(other.getByTestId("solution")).toHaveAttribute("data-moves", "1 4 4");
  await page.reload();
  await expect(page.getByTestId("solution")).toHaveAttribute("data-moves", "1 4 7 8");
  await page.getByTestId("step-forward").click();
  await expect(board).toHaveAttribute("data-tiles", "1 2 3 4 5 6 7 8 0");
});

for (const size of ["5x5", "10x10", "4x9"]) {
  test(`a ${size} board gets moves beside a lower bound, on a phone's first screen`, async ({ page }) => {
    await page.goto(`#/tiles?size=${size}`);
    await expectFitsPhone(page);
    await page.getByTestId("solve").click();
    await expect(page.getByTestId("status")).toContainText(/\d moves so far/);
    await page.getByTestId("stop").click();
    await expect(page.getByTestId("status")).toContainText(/at least \d+ moves, and the best found takes \d+/);
    for (const id of ["board", "solve", "play", "next-step"]) await expect(page.getByTestId(id)).toBeInViewport({ ratio: 1 });
    await page.getByTestId("to-end").click();
    await expect(page.getByTestId("board")).toHaveAttribute("data-tiles", (await page.getByTestId("goal").getAttribute("data-tiles")) ?? "");
  });
}

test("painted groups show their size, are built, and solve as the presets do", async ({ page }) => {
  await page.goto("#/tiles?board=8-6-7-2-5-4-3-0-1&goal=blank-last");
  await expect(page.getByTestId("table-size")).toHaveText("The tables will take 540 bytes.");
  for (const tile of [4, 5, 6, 7, 8]) await page.getByLabel(`Tile ${tile},`).click();
  await expect(page.getByTestId("table-size")).toContainText("A group may have 7 tiles");
  await expect(page.getByTestId("build")).toBeDisabled();
  await page.getByLabel("Tile 8,").click();
  await expect(page).toHaveURL(/groups=1%2C2%2C3%2C4%2C5%2C6%2C7$/);
  await page.reload();
  const address = page.url();
  await leaveAndReturn(page);
  await expect(page).toHaveURL(address);
  await expect(page.getByTestId("table-size")).toHaveText("The tables will take 90,720 bytes.");
  await page.getByTestId("build").click();
  const rows = page.getByTestId("contestant");
  await expect(rows).toHaveText([/^Yours.*90,720.*31 moves/, /^Manhattan.*31 moves/, /^Preset.*31 moves/]);
  const [own, manhattan, preset] = (await rows.locator("td:first-of-type").allTextContents()).map(Number);
  expect(own > preset && preset > manhattan).toBe(true);
  for (const size of ["5 × 5", "3 × 3"]) await page.getByLabel("Size").selectOption(size);
  await expect(page.getByTestId("table-size")).toHaveText("The tables will take 90,720 bytes.");
  await expectAccessible(page);
  await expectFitsPhone(page);
});
