import { expect, test } from "./harness.js";
import { collections, openFile, play, press, rows, stored } from "./library.js";

const xsb = (page) => page.getByTestId("board").getAttribute("data-xsb");
/** The points and the aim of each generated level of a series. */
async function made(page, series) {
  const records = Object.entries(await stored(page)).filter(([key]) => key.startsWith(`made/${series}/`));
  return records.map(([, value]) => value.split(" ", 2).map(Number));
}

/** A shortest solution, by breadth-first search. */
function solution(board) {
  const lines = board.split("\n").map((line) => line.padEnd(20));
  const cells = [...lines.join("")];
  const places = (symbols) => cells.flatMap((symbol, at) => (symbols.includes(symbol) ? [at] : []));
  const [seen, queue] = [new Set(), [[places("@+")[0], places("$*"), ""]]];
  for (const [player, boxes, moves] of queue) {
    if (`${boxes}` === `${places(".*+")}`) return moves;
    for (const [letter, step] of Object.entries({ l: -1, r: 1, u: -20, d: 20 })) {
      const next = boxes.map((at) => (at === player + step ? at + step : at)).sort((a, b) => a - b);
      const isLegal = [player + step, ...next].every((at) => cells[at] !== "#") && new Set(next).size === next.length;
      if (!isLegal || seen.has(`${player + step} ${next}`)) continue;
      seen.add(`${player + step} ${next}`);
      queue.push([player + step, next, moves + letter]);
    }
  }
}

test("new levels never run out, grow harder after a win, and outlast a reload", async ({ page }) => {
  await page.goto("");
  await collections(page).selectOption("New levels");
  await expect(rows(page)).toHaveCount(2);
  await expect(page.locator("h1")).toContainText("Easy");
  await expect.poll(() => made(page, "endless")).toHaveLength(2);
  const [[points], [, afterLoss]] = await made(page, "endless");
  expect(afterLoss).toBeLessThan(points);

  await play(page, solution(await xsb(page)));
  await expect.poll(async () => (await made(page, "endless"))[1][1]).toBeGreaterThan(points);
  await rows(page).last().click();
  await expect(rows(page)).toHaveCount(3);
  const second = await xsb(page);
  await stored(page);
  await page.reload();
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", second);
});

test("the level of the day is the same in every time zone, and yesterday's stays", async ({ browser, baseURL }) => {
  const boards = [];
  for (const timezoneId of ["Pacific/Auckland", "America/Los_Angeles"]) {
    const page = await (await browser.newContext({ baseURL, timezoneId })).newPage();
    await page.clock.setFixedTime("2030-05-06T13:00:00Z");
    await page.goto("");
    await collections(page).selectOption("Level of the day");
    await expect(page.locator("h1")).toContainText("2030-05-06");
    boards.push(await xsb(page));
    await stored(page);
    await page.clock.setFixedTime("2030-05-07T01:00:00Z");
    await page.reload();
    await expect(rows(page)).toHaveText([/2030-05-07/, /2030-05-06/]);
    await page.context().close();
  }
  expect(boards[0]).toBe(boards[1]);
});

test("a collection is sorted by difficulty, stays so, and goes back to its own order", async ({ page }) => {
  const levels = { Turn: "7#|#5-#|#@$3-#|#3-.-#|7#", Dead: "5#|#$@.#|5#", Straight: "5#|#@$.#|5#" };
  await page.goto("");
  await openFile(page, "three.sok", Object.entries(levels).map(([title, board]) => `${board}\nTitle: ${title}`).join("\n\n"));
  await expect(rows(page)).toHaveCount(3);
  await page.getByTestId("collection-menu").click();
  await press(page, "Sort by difficulty");
  const sorted = [/Straight.*1 point/, /Turn.*2 points/, /Dead/];
  await expect(page.getByTestId("order")).toContainText("Easiest first");
  await expect(rows(page)).toHaveText(sorted);
  await stored(page);
  await page.reload();
  await expect(rows(page)).toHaveText(sorted);
  await page.getByRole("listbox", { name: "Levels" }).press("ArrowUp");
  await expect(page.locator("h1")).toHaveText("Straight");
  await page.getByTestId("collection-menu").click();
  await press(page, "Back to its own order");
  await expect(rows(page)).toHaveText([/Turn/, /Dead/, /Straight/]);
});
