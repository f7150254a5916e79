// Par, hints in stages, the review and the way through a collection.

import { expect, expectAccessible, levelLink, test } from "./harness.js";
import { readDist } from "./host.js";
import { SMALL } from "./levels.js";
import { expectGame, openFile, openTab, play, press, rows, untilKept } from "./library.js";

/** Microban 1 in its fewest moves, and with four wasted on the way to its last trip. */
const BEST = "dlUrrrdLullddrUluRuulDrddrruLdlUU";
const WASTEFUL = "dlUrrrdLullddrUluRuulDrddrrududuLdlUU";
const SCREENS = { desktop: { width: 1360, height: 820 }, phone: { width: 375, height: 667 } };

const caption = (page) => page.getByTestId("caption");
const untilPar = (page) => expect(page.getByTestId("par")).toHaveAttribute("data-state", "known");

for (const [name, viewport] of Object.entries(SCREENS)) {
  test.describe(name, () => {
    test.use({ viewport });

    test("a wasteful win leads through Retry to par", async ({ page }) => {
      await page.goto("");
      await expect(page.getByTestId("par-move")).toHaveText("33 moves, proved");
      await play(page, WASTEFUL);
      await expect(caption(page)).toContainText("Solved in 37 moves. 4 moves over par.");
      await expect(page.getByTestId("review")).toContainText("This game wasted 4 moves.");
      await expect(page.getByTestId("progress")).toHaveText("1 of 155 solved, 0 at par");
      await page.getByTestId("show-moment").click();
      await expect(page.getByTestId("board").locator(".route, .trail")).toHaveCount(2);
      await expect(page.getByTestId("board")).toBeInViewport({ ratio: 0.9 });
      await expectAccessible(page);

      await page.getByTestId("retry").click();
      await expectGame(page, WASTEFUL, 22);
      await expect(page.getByTestId("board").locator(".route")).toHaveCount(0);
      await play(page, "rddrruduL");
      await expect(caption(page)).toContainText("It costs 2 moves.");
      await press(page, "Try again");
      await play(page, BEST.slice(22, 29));
      await expect(caption(page)).toContainText("Good so far.");
      await play(page, BEST.slice(29));
      await expect(caption(page)).toContainText("Solved in 33 moves. That is par");
      await expect(page.getByTestId("review")).toContainText("Not a move was wasted.");
      await expect(page.getByTestId("progress")).toHaveText("1 of 155 solved, 1 at par");
    });

    test("a screenshot of a stuck game leads through the stages to a win", async ({ page }) => {
      const stuck = ["########", "#  .   #", "# $#   #", "#   $. #", "#@     #", "########"];
      await page.goto(levelLink(stuck));
      const buffer = await page.getByTestId("board").screenshot();
      await page.goto(levelLink(SMALL));
      await page.getByTestId("picture-input").setInputFiles({ name: "stuck.png", mimeType: "image/png", buffer });
      await page.getByTestId("open-reading").click();
      await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", stuck.join("\n"));

      const [hint, stages, route] = [page.getByTestId("hint"), page.getByTestId("hint-stage"), page.locator(".route")];
      for (let trips = 0; (await caption(page).getAttribute("data-kind")).match(/fresh|game/); trips++) {
        expect(trips).toBeLessThan(6);
        for (let told = 1; told <= 4; told++) {
          await expect(route).toHaveCount(0);
          await hint.click();
          await expect(stages).toHaveCount(told);
          await expect(stages.last()).toBeInViewport();
        }
        await expect(route).toHaveCount(1);
        await page.getByTestId("take-hint").click();
      }
      await expect(caption(page)).toContainText("Solved in");
      await expect(rows(page).getByLabel("Solved with help")).toBeVisible();
    });
  });
}

test("in a dead position the first hint is how far to go back, with the coach off too", async ({ page }) => {
  await page.goto(levelLink(SMALL));
  await page.getByTestId("options").click();
  await page.getByLabel("Judge my moves").uncheck();
  await page.goBack();
  await play(page, "rRurDl");
  await expect(page.getByTestId("deadlock")).toHaveCount(0);
  await page.getByTestId("hint").click();
  await expect(page.getByTestId("hint-stage")).toContainText(/back/i);
  await page.getByTestId("way-back").click();
  await page.getByTestId("hint").click();
  await expect(page.getByTestId("hint-stage")).toContainText("You can still win");
});

test("par is kept, is no game, and its solution can be shown", async ({ page, host }) => {
  await page.goto("");
  await untilPar(page);
  await untilKept(page);
  host.cacheControl = "no-store";
  host.read = async (path) => (path.endsWith("worker_bg.wasm") ? null : readDist(path));
  await page.reload();
  await expect(page.getByTestId("par-push")).toHaveText("8 pushes, proved");
  await expect(page.getByTestId("game").or(rows(page).locator(".standing"))).toHaveCount(0);
  await page.getByTestId("par-menu").click();
  await press(page, "Show the solution in 33 moves");
  await expect(page.getByTestId("trip")).toHaveCount(4);
});

test("a collection is counted and filtered, the next level is unsolved, and a turned copy is known", async ({ page }) => {
  const turned = ["#####", "# . #", "#   #", "# $ #", "#   #", "# @ #", "#####"];
  const levels = [SMALL, turned, ["#####", "#@$.#", "#####"], ["######", "#@$ .#", "######"]];
  await page.goto("");
  await openFile(page, "four.xsb", levels.map((level) => level.join("\n")).join("\n\n"));
  await expect(rows(page)).toHaveCount(4);
  await untilPar(page);
  await play(page, "udrRR");
  await expect(page.getByTestId("progress")).toHaveText("2 of 4 solved, 0 at par");
  await page.getByTestId("won-next").click();
  await expect(page.locator("h1")).toHaveText("Level 3");
  await untilPar(page);
  await play(page, "R");
  await expect(rows(page).getByLabel("Solved by you, at par")).toHaveCount(1);

  await press(page, "Unsolved");
  await expect(rows(page)).toHaveText([/Level 4/]);
  await press(page, "Above par");
  await expect(rows(page)).toHaveText([/Level 1/, /Level 2/]);
  await rows(page).last().click();
  await expect(page.getByTestId("copy")).toContainText("turned or mirrored copy");
  await openTab(page, "games");
  await page.getByText("From a copy of this level").click();
  await expect(page.getByTestId("solution")).toHaveAttribute("data-lurd", /^(lr|rl)uUU$/);
});
