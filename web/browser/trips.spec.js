import { cellPoint, expect, expectAccessible, levelLink, test } from "./harness.js";
import { chooseOptions, expectGame, openFile, play, press } from "./library.js";

/** Its fewest trips are four, and the first opens the way for the second. */
const PARKING = ["####", "# .#", "#  ###", "#*@  #", "#  $ #", "#  ###", "####"];
const SOLUTION = "dlUrrrdLullddrUluRuulDrddrruLdlUU";
const ROOM = ["#######", "#     #", "#@ $  #", "#   . #", "#     #", "#######"];
const PHONE = { width: 375, height: 667 };

const step = async (page) => Number(await page.getByTestId("moves").getAttribute("data-value"));
const expectSolved = (page) => expect(page.getByTestId("status")).toHaveAttribute("data-status", "solved");
const expectRoute = (page, to) => expect(page.getByTestId("board").locator(".route")).toHaveAttribute("data-to", to);

test("a solution is followed by its trips", async ({ page }) => {
  await page.goto(levelLink(PARKING, SOLUTION));
  const [caption, trips] = [page.getByTestId("caption"), page.getByTestId("trip")];
  await expect(caption).toContainText("1 of 4: move this box off its goal until trip 3, to open the way for the next box");
  await expectRoute(page, "B3");
  await expect(trips).toHaveCount(4);
  await expect(page.getByTestId("chapter")).toHaveText(["Make room and fill B4 and C2"]);

  await page.getByTestId("trip-forward").click();
  await expect(caption).toContainText("2 of 4: park this box until trip 4");
  await expectGame(page, SOLUTION, 3);
  await trips.nth(3).click();
  await expect(trips.nth(3)).toHaveAttribute("aria-current", "step");
  await expectRoute(page, "C2");
  await page.keyboard.press("p");
  await expect(caption).toContainText("3 of 4: take this box to its final goal");
  await expectAccessible(page);
});

test.describe("with motion", () => {
  test.use({ contextOptions: { reducedMotion: "no-preference" } });

  test("Solve plays an easy solution by itself, and Space then pauses it", async ({ page }) => {
    await page.goto("");
    await expect(page.getByTestId("stat-expanded")).toBeHidden();
    await page.getByTestId("solve").click();
    await page.getByLabel("Speed").selectOption("¼×");
    await expectSolved(page);
    await expect(page.getByTestId("status")).toContainText("4 trips, 33 moves");
    await expect(page.getByTestId("stat-expanded")).toBeHidden();
    await expect.poll(() => step(page)).toBeGreaterThan(0);
    await page.keyboard.press("Space");
    await expect(page.getByTestId("play")).toHaveAccessibleName("Play (Space)");
    expect(await step(page)).toBeGreaterThan(0);
    await expect(page.getByTestId("game")).toHaveCount(1);

    await page.keyboard.press("Home");
    await page.keyboard.press("n");
    await expect(page.getByTestId("caption")).toContainText("2 of 4");
    await expect(page.getByTestId("play")).toHaveAccessibleName("Play (Space)");
  });
});

test("keys work after the slider, a menu and a dialog", async ({ page }) => {
  await page.goto(levelLink(ROOM, "rRurD"));
  await page.getByTestId("scrubber").click();
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await expectGame(page, "rRurD", 1);
  await page.getByLabel("Speed").focus();
  await page.keyboard.press("]");
  await page.keyboard.press("ArrowUp");
  await expectGame(page, "rRurD", 3);
  await chooseOptions(page, { "Shade dead squares": true });
  await page.keyboard.press("Space");
  await expectGame(page, "rRurD");

  await press(page, "Add a level");
  await page.getByLabel("Level text").fill(PARKING.join("\n"));
  await press(page, "Open the text");
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", PARKING.join("\n"));
  await expect(page.locator("body")).not.toBeFocused();
  await page.keyboard.press("ArrowDown");
  await expectGame(page, "d");

  // Whoever goes from control to control keeps their own keys.
  await page.getByTestId("step-back").focus();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expectGame(page, "d", 0);
});

test("a right click does nothing, and an impossible drag says so", async ({ page }) => {
  await page.goto(levelLink(PARKING));
  const at = (row, column) => cellPoint(page.getByTestId("board"), row, column);
  await page.mouse.click(...(await at(1, 1)), { button: "right" });
  await page.mouse.move(...(await at(4, 3)));
  await page.mouse.down();
  await page.mouse.move(...(await at(3, 3)), { steps: 2 });
  await page.mouse.move(...(await at(5, 3)), { steps: 2 });
  await page.mouse.up();
  await expect(page.getByTestId("caption")).toContainText("The box at D5 cannot be pushed to D6");
  await expectGame(page, "");
  await play(page, "u");
  await expect(page.getByTestId("caption")).toContainText("1 of 2 boxes on goals");
});

test("the sheet has a board for each trip, prints alone, and has a link", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(levelLink(PARKING, SOLUTION));
  await page.getByTestId("share").click();
  await page.getByTestId("open-sheet").click();
  await page.getByTestId("sheet-link").click();
  await expect(page.getByTestId("confirmation")).toBeAttached();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await page.goto(link);
  const boards = page.getByTestId("sheet-board");
  await expect(boards.locator(".route")).toHaveCount(4);
  await expect(boards.nth(1)).toHaveAttribute("data-xsb", /#\$ ###\n#\+/);
  await expect(page.getByTestId("sheet-trip").last()).toContainText("D4 → C2 take it to its final goal");
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  await expect(boards.last()).toBeVisible();
  for (const id of ["board", "solve", "print"]) await expect(page.getByTestId(id)).toBeHidden();
});

test("Optimise all shortens a file's solutions, and keeps the originals", async ({ page }) => {
  const pair = "######\n#@$ .#\n# $ .#\n######";
  await page.goto("");
  await openFile(page, "a.sok", `${pair}\nSolution\nRldRuRldR\n\n${ROOM.join("\n")}\n`);
  await expectGame(page, "RldRuRldR", 0);
  await press(page, "Optimise all");
  await press(page, "Start");
  await expect(page.getByTestId("result")).toHaveText([/4 → 2 trips/, /No solution to shorten/]);
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expectGame(page, "RldRuRldR", 0);
  await expect(page.getByTestId("game")).toHaveText([/solver's solution.*7 moves/, /9 moves/]);

  await press(page, "Optimise all");
  await expect(page.getByTestId("batch")).toContainText("Not started");
  await expect(page.getByTestId("result").first()).toBeHidden();
  await press(page, "Start");
  await expect(page.getByTestId("result")).toHaveText([/No fewer trips/, /No solution to shorten/]);
});

test("the editor reports the shortest solution, and shows it", async ({ page }) => {
  await page.goto(levelLink(PARKING));
  await press(page, "Edit this level");
  await expect(page.getByTestId("editor-status")).toContainText("The shortest solution has 4 trips, 33 moves");
  await page.getByTestId("open-sheet").click();
  await expect(page.getByTestId("sheet-trip")).toHaveCount(4);
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

  const expectOnScreen = async (page, ids) => {
    expect(await page.evaluate(() => scrollY)).toBe(0);
    for (const id of ids) await expect(page.getByTestId(id), id).toBeInViewport({ ratio: 0.99 });
  };

  test("all that matters fits one screen, and is large enough to touch", async ({ page }) => {
    await page.goto("");
    await expectOnScreen(page, ["board", "solve", "hint", "add-here"]);
    await expect(page.getByText("arrow keys")).toBeHidden();
    await play(page, "dR");
    await expectOnScreen(page, ["board", "step-back", "hint", "deadlock"]);

    await page.getByTestId("solve-from-start").tap();
    await expectSolved(page);
    await expectOnScreen(page, ["board", "caption", "trip-forward", "play", "solution", "status", "next-level"]);
    const small = await page.locator("button, select, summary, .button, nav a, [type=range]").evaluateAll((all) =>
      all
        .filter((control) => control.checkVisibility())
        .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
        .map((control) => control.outerHTML),
    );
    expect(small).toEqual([]);

    for (let trip = 0; trip < 4; trip++) await page.getByTestId("trip-forward").tap();
    await expect(page.getByTestId("caption")).toContainText("Every box is on a goal");
    await page.getByTestId("won-next").tap();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Level 2");
    await expectOnScreen(page, ["board", "solve"]);
  });
});
