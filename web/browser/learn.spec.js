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
  await expect(page.getByTestId("course-progress")).toHaveText("0 of 13 lessons done");
  await expectAccessible(page);
  await page.getByRole("link", { name: /Frozen boxes/ }).press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();

  const figure = page.getByRole("region", { name: "Side by side" });
  await expect(figure.getByRole("status")).toContainText("It can be solved in 5 pushes");
  await figure.getByTestId("board").press("ArrowUp");
  await expect(figure.getByRole("status").getByTestId("deadlock")).toHaveAttribute("data-kind", "freeze");
  await button(figure, "Undo the last push").press("Enter");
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
  await button(safe, "Undo the last push").press("Enter");
  await safe.getByTestId("board").press("ArrowLeft");
  await expect(page.getByTestId("lesson-progress")).toHaveText("Lesson complete.");
  await expectAccessible(page);
  await expectFitsPhone(page);

  await expect.poll(async () => Object.keys(await stored(page)).some((key) => key.endsWith("freeze"))).toBe(true);
  await page.goto("#/learn");
  await page.reload();
  await expect(page.getByTestId("course-progress")).toHaveText("1 of 13 lessons done");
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
