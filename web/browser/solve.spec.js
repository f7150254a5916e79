import { readFileSync } from "node:fs";
import { expect, expectAccessible, expectFitsPhone, levelLink, test } from "./harness.js";
import { readDist } from "./host.js";
import { HALL, SMALL } from "./levels.js";
import { chooseOptions, collections, openTab, press, rows, untilKept } from "./library.js";

const value = async (page, id) => Number(await page.getByTestId(id).getAttribute("data-value"));
const expectStatus = (page, status) =>
  expect(page.getByTestId("status")).toHaveAttribute("data-status", status);
const expectStep = (page, step) =>
  expect(page.getByTestId("moves")).toHaveAttribute("data-value", String(step));

test("a level is solved, and its solution stepped through", async ({ page, context }) => {
  await page.goto(levelLink(SMALL));
  await expectStatus(page, "idle");
  await chooseOptions(page, { "Solve for": "Fewest moves" });
  await page.getByTestId("solve").click();
  await expectStatus(page, "solved");
  await expect(page.getByTestId("status")).toContainText("3 moves, 2 pushes. Fewest moves: proved.");
  const [board, solution] = [page.getByTestId("board"), page.getByTestId("solution")];
  await expect(solution).toHaveAttribute("data-lurd", "rRR");
  await expect(board).toHaveAttribute("data-xsb", SMALL.join("\n"));

  await page.getByTestId("step-forward").click();
  await expect(board).toHaveAttribute("data-xsb", /# @\$ \.#/);
  await expect(solution.locator("[aria-current]")).toHaveText("r");
  await page.getByTestId("step-back").click();
  await page.getByTestId("board").press("]");
  await expectStep(page, 2);
  await solution.getByText("r", { exact: true }).click();
  await expectStep(page, 1);
  await board.press("End");
  await expectStep(page, 3);
  await board.press("[");
  await expectStep(page, 2);
  await page.getByTestId("scrubber").fill("0");
  await page.getByTestId("play").click();
  await expect(board).toHaveAttribute("data-xsb", /# {3}@\*#/);
  await expect(page.getByTestId("par-move")).toContainText("3 moves");

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByTestId("share").click();
  await page.getByTestId("copy-moves").click();
  await expect(page.getByTestId("confirmation")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("rRR");
  await page.getByTestId("copy-level").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(SMALL.join("\n"));
  await press(page, "Close");
  await expectAccessible(page);
  await expectFitsPhone(page);
});

test("a search can be watched, paused and stopped, and ends at its limits", async ({ page }) => {
  await page.goto(levelLink(HALL));
  await chooseOptions(page, { Search: "Classic (breadth-first)", matching: false, corral: false, pattern: false });
  await page.getByTestId("solve").click();
  await expectStatus(page, "running");
  await expect(page.getByTestId("pruned-corral")).toHaveCount(0);
  await expect.poll(() => value(page, "pruned-corner")).toBeGreaterThan(0);
  await expect(page.getByTestId("board")).not.toHaveAttribute("data-xsb", HALL.join("\n"));

  await page.getByTestId("pause").click();
  const standsStill = async () => {
    const before = await value(page, "stat-expanded");
    await page.waitForTimeout(300);
    return before === (await value(page, "stat-expanded"));
  };
  await expect.poll(standsStill).toBe(true);
  const paused = await value(page, "stat-expanded");
  await page.getByTestId("pause").click();
  await expect.poll(() => value(page, "stat-expanded")).toBeGreaterThan(paused);
  await page.getByTestId("stop").click();
  await expectStatus(page, "stopped");
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", HALL.join("\n"));

  await chooseOptions(page, { "Memory limit": "16 MB" });
  await page.getByTestId("solve").click();
  await expectStatus(page, "memory");
  expect(await value(page, "stat-generated")).toBeGreaterThan(0);
  await chooseOptions(page, { "Memory limit": "1024 MB", "Time limit": "1 s" });
  await page.getByTestId("solve").click();
  await expectStatus(page, "time");
  expect(await value(page, "stat-time")).toBeGreaterThanOrEqual(1000);
});

test("two workers solve a level, and show how", async ({ page }) => {
  await page.goto(levelLink(HALL));
  await chooseOptions(page, { Workers: "2" });
  await page.getByTestId("solve").click();
  await expectStatus(page, "solved");
  await page.getByTestId("to-end").click();
  await expect(page.getByTestId("board")).not.toHaveAttribute("data-xsb", /\$/);

  // A level hard enough for the search to be seen at work.
  await page.getByLabel("Collection", { exact: true }).selectOption("Sasquatch");
  await page.getByLabel("Search levels").fill("48");
  await page.getByText("Level 48", { exact: true }).click();
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("features")).toBeVisible();
  await expect(page.getByTestId("packed")).toContainText("of 15 boxes packed");
});

test("two workers share a proof", async ({ page }) => {
  await page.goto("");
  await page.getByLabel("Search levels").fill("108");
  await page.getByText("Level 108", { exact: true }).click();
  await chooseOptions(page, { Workers: "2", "Memory limit": "1024 MB" });
  await chooseOptions(page, { "Solve for": "Fewest moves" });
  await page.getByTestId("solve").click();
  await expectStatus(page, "solved");
  await expect(page.getByTestId("solution")).toHaveAttribute("data-lurd", /^[lurd]{238}$/i);
});

test("a proof that is cut short leaves its bounds and its best solution, which outlast a reload", async ({ page }) => {
  await page.goto(levelLink(HALL));
  await chooseOptions(page, { "Solve for": "Fewest moves" });
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("status")).toContainText(/between \d+ and \d+ moves/);
  await page.getByTestId("stop").click();
  await expect(page.getByTestId("solution")).toHaveAttribute("data-lurd", /R/);
  const [, least] = /between (\d+) and \d+ moves/.exec(await page.getByTestId("status").textContent());
  await untilKept(page);
  await page.reload();
  await page.getByTestId("par-menu").click();
  const [, kept] = /fewer than (\d+)/.exec(await page.getByTestId("par-move-details").textContent());
  expect(Number(kept)).toBeGreaterThanOrEqual(Number(least));
});

test("text typed in the level search stays when the chosen collection arrives", async ({ page, host }) => {
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  host.read = async (path) => (path.endsWith("sasquatch.sok") ? arrival.then(() => readDist(path)) : readDist(path));
  await page.goto("");
  const search = page.getByLabel("Search levels");
  await search.fill("155");
  await collections(page).selectOption("Sasquatch");
  await expect(search).toHaveValue("");
  await search.fill("48");
  await expect(rows(page)).toHaveCount(0);
  arrive();
  await expect(rows(page)).toHaveText([/Level 48.*15 boxes/]);
  await expect(search).toHaveValue("48");
});

test("Solve all counts no level as tried while no worker starts, and keeps its proofs", async ({ page, host }) => {
  host.read = async (path) => (path.endsWith("worker_bg.wasm") ? null : readDist(path));
  await page.goto(levelLink(SMALL));
  await chooseOptions(page, { "Solve for": "Fewest pushes" });
  await press(page, "Solve all");
  await expect(page.getByTestId("batch-failed")).toBeVisible();
  await expect(page.getByTestId("batch")).toHaveAttribute("data-done", "0");
  host.read = readDist;
  await page.getByTestId("batch-stop").click();
  await expect(page.getByTestId("batch")).toHaveAttribute("data-solved", "1");
  await expect(page.getByTestId("batch-failed").or(page.getByTestId("error"))).toHaveCount(0);
  await expect(page.getByTestId("par-push")).toHaveAttribute("data-proved", "true");
});

test("pasted moves are checked, and can be shortened", async ({ page }) => {
  await page.goto(levelLink(SMALL, "rR"));
  await expectStep(page, 0);
  await expect(page.getByTestId("optimize")).toHaveCount(0);

  await press(page, "Paste moves");
  await page.getByTestId("moves-input").fill("uu");
  await page.getByTestId("load-moves").click();
  await expect(page.getByTestId("error")).toContainText("move 2 (u) is blocked by a wall");
  await page.getByTestId("moves-input").fill("u d d u\n3r");
  await page.getByTestId("load-moves").click();
  await expect(page.getByTestId("solution")).toHaveAttribute("data-lurd", "uddurRR");
  await openTab(page, "trips");
  await page.getByTestId("optimize-moves").click();
  await expect(page.getByTestId("solution")).toHaveAttribute("data-lurd", "rRR");
  await page.getByTestId("optimize-moves").click();
  await expect(page.getByTestId("status")).toContainText("No shorter solution was found");
});

test("Solve all gives each level of a collection its result", async ({ page }) => {
  const levels = [SMALL, ["#####", "#@$ #", "#####"], ["#####", "#$@.#", "#####"], HALL];
  const buffer = Buffer.from(levels.map((rows) => rows.join("\n")).join("\n\n"));
  await page.goto("");
  await page.getByTestId("file-input").setInputFiles({ name: "a.xsb", mimeType: "", buffer });
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", SMALL.join("\n"));
  await press(page, "Solve all");
  await expect(page.getByTestId("batch")).toHaveAttribute("data-done", "4");
  await expectAccessible(page);
  const statuses = page.getByTestId("result").evaluateAll((rows) => rows.map((row) => row.dataset.status));
  expect(await statuses).toEqual(["solved", "invalid", "unsolvable", "solved"]);
  await page.keyboard.press("Escape");
  await expect(page.getByTestId("collection-menu")).toBeFocused();
  await expect(page.getByTestId("game")).toContainText("2 pushes, 1 trip");
});

test("classic search counts its nodes as the report does", async ({ page }) => {
  const map = readFileSync(new URL("../../test_maps/test_map3", import.meta.url));
  await page.goto("");
  await page.getByTestId("file-input").setInputFiles({ name: "map", mimeType: "", buffer: map });
  await expect(page.getByText("1 level", { exact: true })).toBeVisible();
  await chooseOptions(page, { Search: "Classic (breadth-first)" });
  await page.getByTestId("solve").click();
  await expectStatus(page, "solved");
  expect(await value(page, "stat-generated")).toBe(4 * ((await value(page, "stat-expanded")) - 1));
  await expect(page.getByTestId("status")).toContainText("292 moves");
});

test("a link carries the level, the moves and the step, also when embedded", async ({ page }) => {
  await page.goto(levelLink(SMALL, "rRR"));
  await page.getByTestId("board").press("]");
  await page.getByTestId("share").click();
  const link = await page.getByTestId("share-link").inputValue();
  const frame = await page.getByTestId("share-embed").inputValue();

  await page.goto("about:blank");
  await page.goto(link);
  await expectStep(page, 2);
  await expect(page.getByTestId("solution")).toHaveAttribute("data-lurd", "rRR");

  await page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), frame);
  const embedded = page.frameLocator("iframe");
  await expect(embedded.getByTestId("board")).toHaveAttribute("data-xsb", /# {2}@\$\.#/);
  await expect(embedded.getByTestId("play")).toBeVisible();
  await expect(embedded.locator("nav, aside, [data-testid=solve]")).toHaveCount(0);
});

test("a long game and the largest board are drawn with few elements", async ({ page }) => {
  const wall = "#".repeat(128);
  const row = (text) => `#${text.padEnd(126)}#`;
  const crates = Array.from({ length: 124 }, (_, index) => row(index % 4 === 1 ? " *".repeat(60) : ""));
  await page.goto(levelLink([wall, row("@ $."), row(""), ...crates, wall], "49999(rl)rR"));
  await page.getByTestId("scrubber").fill("50001");
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", /# @\$\./);
  await expect(page.locator(".strip [aria-current]")).toBeInViewport();
  expect(await page.getByTestId("solution").getAttribute("data-lurd")).toHaveLength(100_000);
  expect(await page.locator(".desk *").count()).toBeLessThan(6000);
});
