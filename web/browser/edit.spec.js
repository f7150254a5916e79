import { readFile } from "node:fs/promises";
import { cellPoint, expect, expectAccessible, expectFitsPhone, levelLink, test } from "./harness.js";
import { backUp, collections, openFile, press, restore, rows, saved, stored, untilKept, visit } from "./library.js";

const SHORT = "#####\n#@$.#\n#####";
const LONG = "######\n#@$ .#\n######";
const shows = (page, xsb) => expect(page.getByTestId("board")).toHaveAttribute("data-xsb", xsb);
const drafts = (page) => page.getByLabel("My levels").getByRole("option");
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
  await press(page, "Edit this level");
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
  await expect(page.getByLabel("My levels").getByRole("option")).toHaveText([/Well/, /Level 2/]);
  await page.getByLabel("My levels").selectOption({ index: 0 });
  await press(page, "Play or solve");
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", well);
  await page.getByLabel("Collection", { exact: true }).selectOption("My levels");
  await expect(rows(page)).toHaveCount(2);
});

test("five pasted levels are all kept, and the editor says where", async ({ page }) => {
  await page.goto("#/edit");
  await text(page).fill([1, 2, 3, 4, 5].map((number) => `${SHORT}\nTitle: Hall ${number}`).join("\n\n"));
  await expect(text(page)).toHaveValue(SHORT);
  await expect(page.getByTestId("pasted")).toContainText("“Pasted: Hall 1”");
  await press(page, "Mirror");
  await expect(page.getByTestId("pasted")).toHaveCount(0);
  await visit(page, "Solve");
  await collections(page).selectOption("Pasted: Hall 1");
  await expect(rows(page)).toHaveCount(5);
});

async function draw(page, title, xsb) {
  await press(page, "New");
  await expect(page.getByLabel("Title")).toHaveValue("");
  await page.getByLabel("Title").fill(title);
  await text(page).fill(xsb);
}

test("a level stays itself between the editor, the Solve page and a backup, and keeps its undo", async ({ page }) => {
  await page.goto("#/edit");
  await draw(page, "First", SHORT);
  await draw(page, "Twin", SHORT);
  await page.getByLabel("My levels").selectOption({ index: 0 });
  await press(page, "Play or solve");
  await expect(page.locator("h1")).toHaveText("First");
  const backup = await backUp(page);

  await press(page, "Edit this level");
  await expect(page.getByLabel("Title")).toHaveValue("First");
  await text(page).fill(LONG);
  await visit(page, "Solve");
  await expect(page.locator("h1")).toHaveText("First");
  await shows(page, LONG);
  await restore(page, backup);
  await expect(page.getByTestId("confirmation")).toContainText("Restored");
  await expect(rows(page)).toHaveText([/First.*6 × 3/, /Twin.*5 × 3/]);

  await page.reload();
  await press(page, "Edit this level");
  await expect(drafts(page)).toHaveCount(2);
  await press(page, "Undo");
  await expect(text(page)).toHaveValue(SHORT);

  // Half drawn, it cannot be played; once it is whole again, it is back on the board.
  await text(page).fill(LONG.replace("@", " "));
  await visit(page, "Solve");
  await expect(page.getByTestId("error")).toContainText("no player");
  await visit(page, "Edit");
  await text(page).fill(LONG);
  await visit(page, "Solve");
  await expect(page.locator("h1")).toHaveText("First");
});

test("Edit level takes the title and the author along, and repairs an invalid level", async ({ page }) => {
  await page.goto("");
  await openFile(page, "two.sok", `${SHORT}\nTitle: Hall\nAuthor: Ann\n\n6#|#@$-.-|6#\nTitle: Leaky\n`);
  await shows(page, SHORT);
  await press(page, "Edit this level");
  await expect(page.getByLabel("Title")).toHaveValue("Hall");
  await expect(page.getByLabel("Author")).toHaveValue("Ann");
  await page.getByLabel("Author").fill("Bo");
  expect(String(await saved(page, "Export as SOK"))).toContain("Author: Bo");

  await visit(page, "Solve");
  await rows(page).last().click();
  await visit(page, "Repair in the editor");
  await expect(status(page)).toContainText("wall is open");
  await text(page).fill(LONG);
  await press(page, "Play or solve");
  await expect(rows(page)).toHaveText([/Hall/, /Leaky/]);
});

test("a level drawn in one tab is listed, exported and deleted in another", async ({ page, context }) => {
  await page.goto("#/edit");
  await draw(page, "Here", SHORT);
  await press(page, "Play or solve");
  const other = await context.newPage();
  await other.goto("#/edit");
  await draw(other, "There", LONG);
  await expect(rows(page)).toHaveText([/Here/, /There/]);
  await press(page, "Manage");
  expect(String(await saved(page, "Export with solutions"))).toContain("There");

  await visit(page, "Edit");
  await page.getByLabel("Title").fill("There, changed");
  await expect(other.getByLabel("Title")).toHaveValue("There, changed");
  other.on("dialog", (dialog) => dialog.accept());
  await press(other, "Delete this level");
  await expect(drafts(page)).toHaveText([/Here/]);
  await visit(page, "Solve");
  await page.reload();
  await expect(collections(page).locator(":checked")).toHaveText("My levels");
  await expect(rows(page)).toHaveText([/Here/]);
});

test("two tabs that change one level unawares end with a level each", async ({ page, context }) => {
  await context.addInitScript(() => delete globalThis.BroadcastChannel);
  await page.goto("#/edit");
  await draw(page, "Shared", SHORT);
  await untilKept(page);
  const other = await context.newPage();
  await other.goto("#/edit");
  await expect(other.getByLabel("Title")).toHaveValue("Shared");
  await text(page).fill(LONG);
  await untilKept(page);
  await other.getByLabel("Title").fill("Renamed");
  await expect(drafts(other)).toHaveText(["Shared (6 × 3)", "Renamed (5 × 3)"]);
});

const LOOSE = "#########\n#*   #  #\n# $  #  #\n#@ $..  #\n#    ####\n######   ";

test("the feedback is drawn on the board, and Wall up and Make it harder can be undone", async ({ page }) => {
  await page.goto("#/edit");
  await text(page).fill(LOOSE);
  const [board, difficulty] = [page.getByTestId("board"), page.getByTestId("difficulty")];
  await expect(page.getByTestId("idle-boxes")).toContainText("1 box that need never move");
  await expect(board.locator(".rings.tone-warning use")).toHaveAttribute("transform", "translate(1 1)");
  await expect(board.locator(".arrow")).not.toHaveCount(0);
  await page.getByLabel("that every solution makes").uncheck();
  await expect(board.locator(".arrow")).toHaveCount(0);
  await expectAccessible(page);

  await press(page, "Wall up");
  await expect(page.getByTestId("spare-floor")).toContainText("needs all the floor");
  await press(page, "Undo");
  await expect(text(page)).toHaveValue(LOOSE);

  const points = Number(await difficulty.getAttribute("data-value"));
  await press(page, "Make it harder");
  const offer = page.getByRole("group", { name: "Ways to make it harder" }).getByRole("button").first();
  const gain = Number(await offer.locator("b").textContent());
  await expectFitsPhone(page);
  await offer.click();
  await expect(difficulty).toHaveAttribute("data-value", String(points + gain));
  await press(page, "Undo");
  await expect(text(page)).toHaveValue(LOOSE);
  await text(page).fill(LOOSE.replace("@", " "));
  await expect(difficulty).toHaveCount(0);
});

test("a set is named, ordered, played and exported, and an edit leaves its order alone", async ({ page }) => {
  await page.goto("#/edit");
  await draw(page, "One", SHORT);
  await press(page, "Sets");
  await press(page, "New set");
  await page.getByLabel("Name of the set").fill("Halls");
  await page.getByRole("combobox", { name: "Set of One" }).selectOption("Halls");
  await press(page, "Close");
  await draw(page, "", LONG);
  await expect(drafts(page)).toHaveText(["Halls: One (5 × 3)", "Halls: Level 2 (6 × 3)"]);
  await page.getByLabel("Title").fill("Two");
  await press(page, "Sets");
  await press(page, "Move Two up");
  await expectAccessible(page);
  await expectFitsPhone(page);
  const started = page.waitForEvent("download");
  await page.getByRole("region", { name: "Set Halls" }).getByRole("button", { name: "Export" }).click();
  expect(await readFile(await (await started).path(), "utf8")).toMatch(/Halls[^]*Title: Two[^]*Title: One/);
  await press(page, "Close");

  await page.getByLabel("My levels").selectOption({ index: 1 });
  await page.getByLabel("Title").fill("");
  await untilKept(page);
  await page.reload();
  await expect(page.getByLabel("Title")).toHaveAttribute("placeholder", "Level 2");
  await press(page, "Play or solve");
  await expect(page.locator("h1")).toHaveText("Level 2");
  await expect(rows(page)).toHaveText([/Two/, /Level 2/]);
});

test("a part of the board is moved and copied", async ({ page }) => {
  await page.goto("#/edit");
  await text(page).fill("#######\n#@$.  #\n#     #\n#######");
  const drag = async (from, to) => {
    await page.mouse.move(...(await cellPoint(page.getByTestId("board"), ...from)));
    await page.mouse.down();
    await page.mouse.move(...(await cellPoint(page.getByTestId("board"), ...to)));
    await page.mouse.up();
  };
  await press(page, "Select");
  await drag([1, 2], [1, 3]);
  await drag([1, 2], [1, 4]);
  await expect(text(page)).toHaveValue("#######\n#@  $.#\n#     #\n#######");
  await page.keyboard.press("Control+c");
  await press(page, "Paste");
  await page.keyboard.press("Control+ArrowLeft");
  await press(page, "Mirror");
  await expect(text(page)).toHaveValue("#######\n#@  $.#\n#   .$#\n#######");
  for (let step = 0; step < 4; step++) await press(page, "Undo");
  await expect(text(page)).toHaveValue("#######\n#@$.  #\n#     #\n#######");
});

test("an unchanged level is played where it came from, and a field shows only the real size", async ({ page }) => {
  await page.goto("");
  const title = await page.locator("h1").textContent();
  await press(page, "Edit this level");
  const width = await page.getByLabel("Width").inputValue();
  for (const typed of ["-3", "4.5", "0", ""]) {
    await page.getByLabel("Width").fill(typed);
    await page.getByLabel("Width").blur();
    await expect(page.getByLabel("Width")).toHaveValue(width);
  }
  await press(page, "Play or solve");
  await expect(page.locator("h1")).toHaveText(title);
  expect(Object.keys(await stored(page)).filter((key) => key.startsWith("level/"))).toEqual([]);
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
