import { cellPoint, expect, expectAccessible, expectFitsPhone, test } from "./harness.js";
import { stored } from "./library.js";

const exercise = (page, number) => page.getByRole("region", { name: `Exercise ${number}`, exact: true });
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const expectFeedback = (scope, text) => expect(scope.getByTestId("feedback")).toContainText(text);
const boards = (page) => page.getByTestId("board").evaluateAll((all) => all.map((board) => board.dataset.xsb));

async function press(target, ...keys) {
  for (const key of keys) await target.press(key);
}

test("a lesson is taken to its last exercise by keyboard, and stays done", async ({ page }) => {
  await page.goto("#/learn");
  await expect(page.getByTestId("course-progress")).toHaveText("0 of 14 lessons done");
  await expectAccessible(page);
  await page.getByRole("link", { name: /Frozen boxes/ }).press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();

  const figure = page.getByRole("region", { name: "Side by side" });
  await expect(figure.getByRole("status")).toContainText("It can be solved in 5 pushes");
  await figure.getByTestId("board").press("ArrowUp");
  await expect(figure.getByRole("status").getByTestId("deadlock")).toHaveAttribute("data-kind", "freeze");
  await button(figure, "Undo").press("Enter");
  await button(figure, "Solve it").press("Enter");
  await expect(figure.getByRole("status")).toContainText("Solved.");

  await button(exercise(page, 1), "Alive").press("Enter");
  await expectFeedback(exercise(page, 1), "Not quite. It is dead.");
  await expect(exercise(page, 1)).toHaveAttribute("data-done", "false");
  await button(exercise(page, 1), "Dead").press("Enter");
  await button(exercise(page, 2), "Alive").press("Enter");

  const guilty = exercise(page, 3);
  await press(guilty.getByTestId("board"), "ArrowUp", "Enter");
  await expect(guilty).toContainText("1 picked");
  await button(guilty, "Check").press("Enter");
  await expectFeedback(guilty, "could still be put on goals");
  await press(guilty.getByTestId("board"), "ArrowLeft", "Enter");
  await expect(guilty).toContainText("2 picked");
  await button(guilty, "Check").press("Enter");
  await expectFeedback(guilty, "Right.");

  const safe = exercise(page, 4);
  await safe.getByTestId("board").press("ArrowRight");
  await expectFeedback(safe, "Not quite.");
  await expect(safe.getByTestId("deadlock")).toHaveAttribute("data-kind", "dead-square");
  await button(safe, "Undo").press("Enter");
  await safe.getByTestId("board").press("ArrowLeft");
  await expect(page.getByTestId("lesson-progress")).toHaveText("Lesson complete.");
  await expectAccessible(page);
  await expectFitsPhone(page);

  await expect.poll(async () => Object.keys(await stored(page)).some((key) => key.endsWith("freeze"))).toBe(true);
  await page.goto("#/learn");
  await page.reload();
  await expect(page.getByTestId("course-progress")).toHaveText("1 of 14 lessons done");
  await expectFitsPhone(page);
});

test("each detector's lesson shows its own kind of deadlock", async ({ page }) => {
  for (const kind of ["corner", "dead-square", "diagonal", "matching", "corral", "pattern"]) {
    await page.goto(`#/learn/${kind}`);
    await expect(page.getByRole("navigation", { name: "Lessons" }).locator("[aria-current]")).toHaveAttribute("href", `#/learn/${kind}`);
    const figure = page.getByTestId("figure").first();
    if (kind !== "pattern") await button(figure, "Show me").click();
    await expect(figure.getByTestId("deadlock")).toHaveAttribute("data-kind", kind);
  }
});

test("the search lesson steps a real search and marks its counts", async ({ page }) => {
  await page.goto("#/learn/search");
  await page.getByTestId("step-forward").click();
  await expect(page.getByTestId("stat-generated")).toHaveAttribute("data-value", "8");
  const answer = exercise(page, 1).getByLabel("Your answer");
  for (const [typed, reply] of [["x", "whole number"], ["4", "less than that"], ["3", "Right."]]) {
    await answer.fill(typed);
    await answer.press("Enter");
    await expectFeedback(exercise(page, 1), reply);
  }
  await expectAccessible(page);
  await expectFitsPhone(page);
});

test("a practice link gives everyone the same set, and another name another", async ({ page }) => {
  await page.goto("#/learn/practice");
  await expect(page.getByTestId("exercise")).toHaveCount(9);
  const first = await boards(page);
  await page.getByLabel("Name of the set").fill("<class 7b>");
  await page.getByLabel("Name of the set").press("Enter");
  await expect.poll(async () => (await boards(page)).filter((xsb) => !first.includes(xsb)).length).toBe(9);
  const shared = await boards(page);
  await page.reload();
  await expect.poll(() => boards(page)).toEqual(shared);

  // Picking every box is never right, since one at least is innocent.
  const guilty = exercise(page, 4);
  for (const [row, line] of shared[3].split("\n").entries()) {
    for (const { index } of line.matchAll(/[$*]/g)) {
      await page.mouse.click(...(await cellPoint(guilty.getByTestId("board"), row, index)));
    }
  }
  await expect(guilty).toContainText("3 picked");
  await button(guilty, "Check").click();
  await expectFeedback(guilty, "it takes fewer");
  await button(guilty, "Give up").click();
  await expect(guilty.getByTestId("deadlock")).toBeVisible();
  await expect(page.getByTestId("practice-progress")).toHaveText("0 of 9 done");
  await expectAccessible(page);
  await expectFitsPhone(page);
});

test("each push of a corral is refuted by its rule", async ({ page }) => {
  await page.goto("#/learn/corral");
  const refute = exercise(page, 5);
  await button(refute, "D3 left").press("Enter");
  await expect(button(refute, "Corner")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(refute.getByRole("status")).toContainText("Not quite. “Corner” does not fit");
  await button(refute, "Closed diagonal").press("Enter");
  for (const [push, rule] of [["B4 up", "Corner"], ["C4 up", "Frozen"]]) {
    await expect(refute).toHaveAttribute("data-done", "false");
    await expect(button(refute, push)).toBeFocused();
    await page.keyboard.press("Enter");
    if (rule === "Corner") {
      await button(refute, "Dead square").press("Enter");
      await expect(refute.getByRole("status")).toContainText("“Dead square” fits too, but an earlier rule");
    }
    await button(refute, rule).press("Enter");
  }
  await expect(refute).toHaveAttribute("data-done", "true");
  await expectAccessible(page);
  await expectFitsPhone(page);

  const figure = page.getByTestId("figure").first();
  await figure.getByTestId("board").press("ArrowDown");
  await button(figure, "Try to escape").click();
  await page.getByRole("dialog").getByTestId("proof-board").press("z");
  await page.keyboard.press("Escape");
  await expect(figure.getByTestId("deadlock")).toContainText("C4 and E4");
});

test("the prose that was untrue of its boards says what they show", async ({ page }) => {
  await page.goto("#/learn/matching");
  await button(exercise(page, 1), "Dead").click();
  await expectFeedback(exercise(page, 1), "stand on E4, which is a wall");
  await page.goto("#/learn/pattern");
  await expect(page.locator(".prose").first()).toContainText("neither loose box is frozen");
});

test("after Give up the focus stays, and a right answer is right", async ({ page }) => {
  await page.goto("#/learn/freeze");
  const guilty = exercise(page, 3);
  await expect(guilty).toContainText("arrow keys and press Enter");
  await button(guilty, "Check").press("Enter");
  await expectFeedback(guilty, "No answer yet. Pick the boxes");
  await button(guilty, "Give up").press("Enter");
  await expect(guilty.getByTestId("board")).toBeFocused();
  await press(guilty.getByTestId("board"), "ArrowUp", "Enter", "ArrowLeft", "Enter");
  await button(guilty, "Check").press("Enter");
  await expectFeedback(guilty, "Right.");
  await expect(guilty).toHaveAttribute("data-done", "true");

  const safe = exercise(page, 4);
  await safe.getByTestId("board").press("ArrowRight");
  await button(safe, "Give up").press("Enter");
  await expectFeedback(safe, "begins with the safe push");
  await page.keyboard.press("ArrowLeft");
  await expectFeedback(safe, "Right.");
  await expect(safe).toHaveAttribute("data-done", "true");
});

test("feedback goes when the board moves on, and the undo keys bring both back", async ({ page }) => {
  await page.goto("#/learn/freeze");
  const alive = exercise(page, 2);
  const board = alive.getByTestId("board");
  await button(alive, "Alive").click();
  await press(board, "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowRight");
  await expect(alive.getByTestId("feedback")).toHaveCount(0);
  const pushed = await board.getAttribute("data-xsb");
  for (const undo of ["z", "Backspace", "Control+z"]) {
    await board.press(undo);
    await expectFeedback(alive, "Right. It is alive.");
    await board.press("y");
    await expect(board).toHaveAttribute("data-xsb", pushed);
  }
});

test("the search lesson leaves Space and End to the page", async ({ page }) => {
  await page.goto("#/learn/search");
  const generated = page.getByTestId("stat-generated");
  await expect(generated).toHaveAttribute("data-value", "4");
  for (const key of ["Space", "End"]) {
    const before = await page.evaluate(() => scrollY);
    await page.keyboard.press(key);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
  }
  await expect(generated).toHaveAttribute("data-value", "4");
  await page.getByTestId("step-forward").press("End");
  await expect(generated).toHaveAttribute("data-value", "28");
});

test("a name being typed outlasts the making of boards, and is the one that is copied", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  await context.route("**/*worker*.wasm", (route) => arrival.then(() => route.continue()));
  await page.goto("#/learn/practice?hard=1");
  await page.getByLabel("Name of the set").fill("7b");
  arrive();
  await expect(page.getByTestId("exercise")).toHaveCount(9);
  await expect(page.getByLabel("Name of the set")).toHaveValue("7b");
  await button(page, "Copy link").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("seed=7b&hard=1");
});

test("the course opens on a board whose crossed push loses", async ({ page }) => {
  await page.goto("#/learn");
  await expect(page.getByTestId("board")).toHaveCount(1);
  await expect(page.getByTestId("alive")).toBeVisible();
  await page.getByTestId("board").press("ArrowUp");
  await expect(page.getByTestId("deadlock")).toHaveAttribute("data-kind", "freeze");
});

test("a packing order is picked on the board, and marked by the engine", async ({ page }) => {
  await page.goto("#/learn/planning");
  const order = exercise(page, 1);
  const pick = async (...columns) => {
    for (const column of columns) await page.mouse.click(...(await cellPoint(order.getByTestId("board"), 1, column)));
    await button(order, "Check").click();
  };
  await expect(button(order, "Check")).toBeVisible();
  await pick(4, 5, 3);
  await expectFeedback(order, "The last goal is right.");
  await pick(4, 3, 4, 3);
  await expectFeedback(order, "Right. No other order works.");
  await expect(order).toHaveAttribute("data-done", "true");
});

test("Back from the Lab, and a reload, return to the place in the lesson", async ({ page }) => {
  await page.goto("#/learn/rules");
  const link = page.getByRole("link", { name: "Compare your four rules with freeze" });
  await expect(page.getByTestId("alive")).toHaveCount(3);
  await link.evaluate((link) => link.scrollIntoView({ block: "center" }));
  const { y } = await link.boundingBox();
  await link.click();
  await expect(link).toHaveCount(0);
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await expect(page.getByTestId("alive")).toHaveCount(3);
    await expect.poll(async () => Math.abs((await link.boundingBox()).y - y)).toBeLessThan(3);
  }
  await page.getByRole("link", { name: "Previous" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Pattern databases");
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(0);
});

test("the end of a practice set says what is left, and then that it is finished", async ({ page }) => {
  await page.goto("#/learn/practice?seed=7b");
  await expect(page.getByTestId("exercise")).toHaveCount(9);
  await page.evaluate(async () => {
    const database = await new Promise((resolve) => (indexedDB.open("sokoscope").onsuccess = (event) => resolve(event.target.result)));
    const writing = database.transaction("records", "readwrite");
    for (const index of [0, 2, 3, 4, 5, 6, 7, 8]) writing.objectStore("records").put("done", `lesson/practice/0/${index}/7b`);
    await new Promise((resolve) => (writing.oncomplete = resolve));
  });
  await page.reload();
  await expect(page.getByTestId("practice-end")).toContainText("Still to do: 2.");
  for (const verdict of ["Dead", "Alive"]) await button(exercise(page, 2), verdict).click();
  await expect(page.getByTestId("practice-end")).toContainText("Set finished");
  await button(page, "A harder set").click();
  await expect(page.getByTestId("practice-progress")).toHaveText("0 of 9 done");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 375, height: 700 } });

  test("the first lesson tells how to push by tapping, and that works", async ({ page }) => {
    await page.goto("#/learn/dead");
    await expect(page.getByText("To push, tap a box")).toBeVisible();
    await expect(page.getByText("with the arrow keys,")).toBeHidden();
    const figure = page.getByTestId("figure").first();
    for (const column of [3, 5]) await page.touchscreen.tap(...(await cellPoint(figure.getByTestId("board"), 2, column)));
    await expect(figure.getByRole("status")).toContainText("Solved.");
  });

  test("a finger that moves over a board scrolls the page, and a tap plays", async ({ page, context }) => {
    await page.goto("#/learn/freeze");
    const board = page.getByTestId("board").first();
    const start = await board.getAttribute("data-xsb");
    const [x, y] = await cellPoint(board, 2, 4);
    const before = await page.evaluate(() => scrollY);
    const session = await context.newCDPSession(page);
    for (const [type, rise] of [["touchStart", 0], ["touchMove", 20], ["touchMove", 40], ["touchMove", 45]]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: y - rise }] });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
    await expect(board).toHaveAttribute("data-xsb", start);
    await expect(async () => {
      await page.touchscreen.tap(...(await cellPoint(board, 3, 2)));
      expect(await board.getAttribute("data-xsb")).toContain("# @    #");
    }).toPass();
  });
});
