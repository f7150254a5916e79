// Fingers, small screens and the Back button.

import { cellPoint, expect, levelLink, test } from "./harness.js";
import { HALL, SMALL } from "./levels.js";
import { expectGame, play, press } from "./library.js";

const WIDE = ["#".repeat(30), ...["@", "", "  $ .", ""].map((row) => `#${row.padEnd(28)}#`), "#".repeat(30)];

test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

/** Moves fingers from their first points to their second. The times are the events' own, so a slow machine changes nothing. */
async function gesture(page, fingers, restSeconds = 0) {
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  const send = (type, share, seconds) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      timestamp: start + seconds,
      touchPoints: (type === "touchEnd" ? [] : fingers).map(([[x, y], [toX, toY]], id) => ({ id, x: x + (toX - x) * share, y: y + (toY - y) * share })),
    });
  await send("touchStart", 0, 0);
  for (const share of [0.25, 0.5, 0.75, 1]) await send("touchMove", share, restSeconds + share / 10);
  await send("touchEnd", 1, restSeconds + 0.2);
}

test("a swipe that starts on a box is a swipe, and a finger that rests on it drags it", async ({ page }) => {
  await page.goto(levelLink(SMALL));
  const at = (row, column) => cellPoint(page.getByTestId("board"), row, column);
  await gesture(page, [[await at(2, 3), await at(2, 5)]]);
  await expectGame(page, "r");
  await gesture(page, [[await at(2, 3), await at(2, 5)]], 0.5);
  await expectGame(page, "rRR");
});

test("a pinch zooms without a move, and the view follows the player", async ({ page }) => {
  await page.goto(levelLink(WIDE));
  const board = page.getByTestId("board");
  const square = async () => (await cellPoint(board, 1, 2))[0] - (await cellPoint(board, 1, 1))[0];
  const [small, [x, y]] = [await square(), await cellPoint(board, 2, 8)];
  await gesture(page, [[[x - 20, y], [x - 70, y]], [[x + 20, y], [x + 70, y]]]);
  await expect.poll(square).toBeGreaterThan(2.5 * small);
  await expectGame(page, "");
  expect(await page.evaluate(() => visualViewport.scale)).toBe(1);

  await play(page, "r".repeat(24));
  const [player] = await cellPoint(board, 1, 25);
  expect([player > 40, player < 335]).toEqual([true, true]);
  await page.touchscreen.tap(...(await cellPoint(board, 2, 25)));
  await expectGame(page, `${"r".repeat(24)}d`);
  await press(page, "Show all");
  await expect.poll(square).toBeCloseTo(small);
});

test("a wide level can be turned, and is then played as it is seen", async ({ page }) => {
  await page.goto(levelLink(WIDE));
  const board = page.getByTestId("board");
  await press(page, "Turn the board");
  await expect(board.locator(".drawing")).toHaveAttribute("viewBox", "0 0 6 30");
  await expect(board).toHaveAttribute("data-xsb", WIDE.join("\n"));
  await page.keyboard.press("ArrowDown");
  await page.touchscreen.tap(...(await cellPoint(board, 2, 2)));
  await expectGame(page, "rdd");
  await page.getByTestId("step-back").tap();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowDown");
  await expectGame(page, "rddR");
});

test("a tap on a trip brings the board into view, and sideways the board shares the screen", async ({ page }) => {
  await page.goto(levelLink(HALL));
  await page.getByTestId("solve").tap();
  await page.getByTestId("trip").last().tap();
  await expect(page.getByTestId("board")).toBeInViewport({ ratio: 0.99 });
  await page.setViewportSize({ width: 667, height: 375 });
  for (const id of ["board", "caption", "play", "solve"]) await expect(page.getByTestId(id), id).toBeInViewport({ ratio: 0.99 });
});

test("Back closes a dialog, and passes over one that is closed already", async ({ page }) => {
  await page.goto("#/learn");
  await page.goto(levelLink(SMALL));
  await play(page, "r");
  for (const id of ["options", "share", "add-here"]) {
    await page.getByTestId(id).tap();
    await expect(page.getByRole("dialog")).toBeVisible();
    await page.goBack();
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await expectGame(page, "r");
  }
  await page.getByTestId("options").tap();
  await page.reload();
  await expectGame(page, "r");
  await page.goBack();
  await page.getByTestId("options").tap();
  await press(page, "Close");
  await page.goBack();
  await expect(page).toHaveURL(/#\/learn$/);
});
