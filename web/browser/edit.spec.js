import { cellPoint, expect, expectAccessible, expectFitsPhone, levelLink, test } from "./harness.js";
import { rows, saved, stored } from "./library.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const text = (page) => page.getByLabel(/^Text/);
const status = (page) => page.getByTestId("editor-status");

test("drawing updates the text, the validity and the solvability", async ({ page }) => {
  await page.goto("#/edit");
  const board = page.getByTestId("board");
  await expect(status(page)).toHaveAttribute("data-status", "solved");
  await expect(board.locator(".hatch")).toHaveAttribute("d", /M1 1h7/);
  const start = await text(page).inputValue();

  await page.mouse.move(...(await cellPoint(board, 1, 5)));
  await page.mouse.down();
  await page.mouse.move(...(await cellPoint(board, 5, 5)));
  await page.mouse.up();
  await expect(text(page)).toHaveValue(/# @ \$#\. #/);
  await expect(status(page)).toHaveAttribute("data-status", "unsolvable");

  await press(page, "Box");
  await page.mouse.click(...(await cellPoint(board, 2, 2)));
  await expect(status(page)).toContainText("box count (2) differs from the goal count (1)");
  await press(page, "Undo");
  await page.keyboard.press("Control+z");
  await expect(text(page)).toHaveValue(start);
  await expectAccessible(page);
  await expectFitsPhone(page);
});

test("a level is copied, turned, kept and played", async ({ page }) => {
  await page.goto(levelLink(["#####", "#@$.#", "#####"]));
  await page.getByRole("link", { name: "Edit level" }).click();
  await expect(text(page)).toHaveValue("#####\n#@$.#\n#####");
  await press(page, "Mirror");
  await press(page, "Rotate");
  await expect(page.getByLabel("Width")).toHaveValue("3");
  await page.getByLabel("Width").fill("4");
  // The search's report draws the page again, and must leave the typed number alone.
  await expect(status(page)).toHaveAttribute("data-status", "solved");
  await page.getByLabel("Title").fill("Well");
  await expect(text(page)).toHaveValue("### \n#.# \n#$# \n#@# \n### ");

  await stored(page);
  await page.reload();
  const well = "###\n#.#\n#$#\n#@#\n###";
  expect(String(await saved(page, "Export as SOK"))).toBe(`${well}\nTitle: Well\n`);
  await press(page, "New");
  await text(page).fill("5#|#.$@#|5#");
  await expect(page.getByLabel("My levels").getByRole("option")).toHaveText([/Untitled/, /Well/]);
  await page.getByLabel("My levels").selectOption({ index: 1 });
  await press(page, "Play or solve");
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", well);
  await page.getByLabel("Collection", { exact: true }).selectOption("My levels");
  await expect(rows(page)).toHaveCount(2);
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, viewport: { width: 375, height: 700 } });

  test("a tap draws, and an open wall is pointed out", async ({ page }) => {
    await page.goto("#/edit");
    await page.getByRole("button", { name: "Eraser" }).tap();
    await page.touchscreen.tap(...(await cellPoint(page.getByTestId("board"), 0, 3)));
    await expect(status(page)).toContainText("row 1, column 4");
  });
});
