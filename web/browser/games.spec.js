import { expect, expectAccessible, expectFitsPhone, levelLink, test } from "./harness.js";
import { readDist } from "./host.js";
import { HALL, SMALL } from "./levels.js";
import {
  chooseOptions, collections, expectGame, openFile, openTab, pasteMoves, play, press, rows, saved, visit,
} from "./library.js";

const games = (page) => page.getByTestId("game");
const solutions = (page) => page.locator("[data-testid=game][data-solution=true]");
const expectStatus = (page, status) => expect(page.getByTestId("status")).toHaveAttribute("data-status", status);
const expectFate = (page, fate) => expect(page.getByTestId("fate")).toHaveAttribute("data-fate", fate);
const untilBestSoFar = (locator) => expect(locator).toContainText("Best so far");

test("a game and its redo tail outlast a reload, its row, another level and an empty paste", async ({ page }) => {
  await page.goto("");
  await play(page, "dlUr");
  await page.keyboard.press("z");
  await page.reload();
  await expectGame(page, "dlUr", 3);
  await rows(page).first().click();
  await expectGame(page, "dlUr", 3);
  await expect(rows(page).first().getByLabel("Begun")).toBeVisible();
  await rows(page).nth(1).click();
  await expectGame(page, "");
  await rows(page).first().click();
  await pasteMoves(page, " ");
  await expect(page.getByTestId("error")).toContainText("no moves");
  await press(page, "Close");
  await expectGame(page, "dlUr", 3);
  await expect(games(page)).toHaveCount(1);
});

test("Restart, Solve, Paste and Optimise can be undone", async ({ page }) => {
  await page.goto(levelLink(SMALL));
  await play(page, "udr");
  await press(page, "Restart");
  await expectGame(page, "");
  await page.keyboard.press("Control+z");
  await expectGame(page, "udr");

  await page.getByTestId("solve-from-start").click();
  await expectGame(page, "rRR", 0);
  await page.reload();
  await press(page, "Back to the earlier game");
  await expectGame(page, "udr");

  await pasteMoves(page, "durRR");
  await openTab(page, "trips");
  await page.getByTestId("optimize-moves").click();
  await expectGame(page, "rRR", 0);
  await press(page, "Back to the earlier game");
  await expectGame(page, "durRR", 0);
  await press(page, "Back to the earlier game");
  await expectGame(page, "udr");
});

test("moves made while Optimise runs stay on the board", async ({ page, host }) => {
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  host.read = async (path) => (path.endsWith("worker_bg.wasm") ? arrival.then(() => readDist(path)) : readDist(path));
  await page.goto(levelLink(SMALL, "udrRR"));
  await page.getByTestId("optimize-moves").click();
  await play(page, "dr");
  arrive();
  await expectStatus(page, "solved");
  await expectGame(page, "dr");
  await page.getByTestId("show-solution").click();
  await expectGame(page, "rRR", 0);
  await expect(games(page)).toHaveCount(3);
});

for (const [way, leave] of Object.entries({
  "Pause and Solve": async (page) => {
    await page.getByTestId("pause").click();
    await chooseOptions(page, { Search: "Classic (breadth-first)" });
    await page.getByTestId("solve").click();
  },
  "another page": (page) => visit(page, "Learn").then(() => visit(page, "Solve")),
  "another level": async (page) => {
    await collections(page).selectOption("Microban");
    await expect(page.getByText("155 levels")).toBeVisible();
    await collections(page).selectOption("From links");
  },
  "a reload": (page) => page.reload(),
})) {
  test(`the best solution so far outlasts ${way}`, async ({ page }) => {
    await page.goto(levelLink(HALL));
    await chooseOptions(page, { "Solve for": "Fewest moves" });
    await page.getByTestId("solve").click();
    await untilBestSoFar(page.getByTestId("status"));
    await leave(page);
    await expect(solutions(page).first()).toContainText("The solver's solution");
  });
}

test("Solve all keeps and counts what it has found for a skipped level, and its table lasts", async ({ page }) => {
  await page.goto("");
  await openFile(page, "three.xsb", [SMALL, HALL, HALL.toReversed()].map((level) => level.join("\n")).join("\n\n"));
  await expect(rows(page)).toHaveCount(3);
  await chooseOptions(page, { "Solve for": "Fewest moves" });
  await press(page, "Solve all");
  await expect(page.getByTestId("batch-live")).toContainText(/Level 2 .*Best so far/);
  await press(page, "Skip");
  await expect(page.getByTestId("batch-live")).toContainText(/Level 3 .*Best so far/);
  await press(page, "Close");
  await expect(rows(page).getByLabel("Solved by the solver")).toHaveCount(3);

  await page.reload();
  await press(page, "Solve all");
  await expect(page.getByTestId("batch")).toHaveAttribute("data-solved", "2");
  await expect(page.getByTestId("result").last()).toContainText("not proved shortest");
  await press(page, "Go on");
  await expect(page.getByTestId("batch-live")).toContainText("Level 3");
});

test("a linked level keeps its title and its moves, and a reload does not replay the link", async ({ page }) => {
  await page.goto(`${levelLink(SMALL, "udr")}&title=Gift&step=2`);
  await rows(page).click();
  await expectGame(page, "udr", 2);
  await play(page, "dr");
  await page.reload();
  await expectGame(page, "uddr");
  await visit(page, "Learn");
  await visit(page, "Solve");
  await page.reload();
  await expect(page.locator("h1")).toHaveText("Gift");
  await expectGame(page, "uddr");

  await page.goto(levelLink(SMALL, "rRR"));
  await expectGame(page, "rRR", 0);
  await press(page, "Back to the earlier game");
  await expectGame(page, "uddr");
});

test("a link to a level's start shows the start, and a removed link stays removed", async ({ page }) => {
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(`${levelLink(SMALL)}&title=First`);
  await play(page, "rRRu");
  await expectGame(page, "rRR");
  await page.goto(levelLink(SMALL));
  await expectGame(page, "");
  await press(page, "Back to the earlier game");
  await expectGame(page, "rRR");

  await press(page, "Manage");
  await press(page, "Remove");
  await expect(page.getByText("155 levels")).toBeVisible();
  await page.reload();
  await expect(page.getByText("155 levels")).toBeVisible();
  await expect(collections(page)).not.toContainText("From links");
});

test("a friend's solution is not mine until I have played it myself", async ({ page }) => {
  await page.goto(levelLink(SMALL, "rRR"));
  await page.getByTestId("to-end").click();
  await expect(rows(page).getByLabel("A solution came in a link")).toBeVisible();
  await expect(page.getByTestId("progress")).toHaveCount(0);
  await page.getByTestId("solve").click();
  await expect(rows(page).getByLabel("Solved by the solver")).toBeVisible();
  await page.getByTestId("restart").click();
  await play(page, "udrRR");
  await expect(rows(page).getByLabel("Solved by you")).toBeVisible();
  await expect(page.getByTestId("par-move-details")).toContainText("Your best is 5.");
});

test("a level lists its file's games and notes beside mine, on a phone too, to rename and delete", async ({ page }) => {
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto("");
  await expectFitsPhone(page);
  const file = `${SMALL.join("\n")}\nTitle: Room\nComment: Mind the wall.\n\nSolution/Moves\nrRR\n\nSnapshot\nud*r\n`;
  await openFile(page, "room.sok", file);
  await expectGame(page, "udr", 2);
  await openTab(page, "games");
  await page.getByText("Notes", { exact: true }).click();
  await expect(page.getByTestId("notes")).toContainText("Mind the wall.");
  await play(page, "d");
  await expect(games(page)).toHaveText([/My game/, /Solution\/Moves.*3 moves/, /Snapshot/]);

  await press(page, "Rename “My game”");
  await page.keyboard.type("South <b>way</b>\n");
  await press(page, "Rename “Solution/Moves”");
  await page.keyboard.type("Not this");
  await page.keyboard.press("Escape");
  await press(page, "Delete “Snapshot”");
  await expectAccessible(page);
  await expectFitsPhone(page);
  await page.reload();
  await openTab(page, "games");
  await expect(games(page)).toHaveText([/South <b>way<\/b>/, /Solution\/Moves/]);
  await press(page, "Manage");
  const exported = String(await saved(page, "Export with solutions"));
  expect([exported.includes("South <b>way</b>"), exported.includes("ud*r")]).toEqual([true, false]);

  await press(page, "Delete “South <b>way</b>”");
  await expectGame(page, "");
  await press(page, "Bring back 1 deleted game");
  await games(page).last().getByText("Snapshot").click();
  await expectGame(page, "udr", 2);
});

test("a search's result shows only beside the positions that it is about", async ({ page }) => {
  await page.goto("");
  await rows(page).nth(2).click();
  await play(page, "ruulllll");
  await page.getByTestId("solve").click();
  await expectStatus(page, "unsolvable");
  await page.getByTestId("way-back").click();
  await expectFate(page, "solvable");
  await expectStatus(page, "idle");

  await page.getByTestId("solve-from-start").click();
  await expectStatus(page, "solved");
  await play(page, "ruulllll");
  await expectFate(page, "dead");
  await expectStatus(page, "idle");
  await page.getByTestId("show-solution").click();
  await expectStatus(page, "solved");
});

test("during a search, playback takes the board back to the game", async ({ page }) => {
  await page.goto(levelLink(HALL, "rr"));
  await chooseOptions(page, { Search: "Classic (breadth-first)" });
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("watch")).toHaveAccessibleName("Back to the game");
  await page.getByTestId("step-forward").click();
  await expectGame(page, "rr", 1);
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", HALL.join("\n").replace("@ ", " @"));
  await expectStatus(page, "running");
  await page.getByTestId("watch").click();
  await expect(page.getByTestId("board")).toHaveAccessibleName(/being searched/);
});

test("the coach does not claim to search while its worker is missing", async ({ page, host }) => {
  host.read = async (path) => (path.endsWith("worker_bg.wasm") ? null : readDist(path));
  await page.goto(levelLink(SMALL));
  await play(page, "rR");
  await expect(page.getByTestId("fate")).toContainText("not running");
  host.read = readDist;
  await page.getByTestId("hint").click();
  await expectFate(page, "solvable");
});
