import { cellPoint, expect, expectAccessible, expectFitsPhone, levelLink, test } from "./harness.js";
import { chooseOptions } from "./library.js";

const CORRAL = ["########", "#*    .#", "# .@.$ #", "##$#$###", "#     ##", "#     ##", "########"];
/** No detector sees this one. */
const BY_SEARCH = ["#######", "####@ #", "#.    #", "# #   #", "#$$ $.#", "#. # ##", "#######"];
/** Three boxes that can be pushed to and fro through two hundred steps. */
const LONG = ["#########", "# .@### #", "##    $ #", "# .#    #", "# #     #", "#  $$##.#", "#     # #", "#########"];

const proofLink = (rows) => `#/learn/proof?level=${encodeURIComponent(rows.join("|"))}`;
const says = (page) => page.getByTestId("proof-says");
const escape = (scope) => scope.getByRole("button", { name: "Try to escape" });
const cases = (page) => page.getByTestId("proof-case");

/** Lets the page's clock run until the proof says `words`. Returns the seconds that took. */
async function watchUntil(page, words) {
  let seconds = 0;
  for (; !(await says(page).innerText()).includes(words); seconds += 0.5) {
    await page.clock.runFor(500);
    expect(seconds).toBeLessThan(120);
  }
  return seconds;
}

test("a corral is told by its cases and answers each push, and the game stays as it is", async ({ page }) => {
  await page.goto(levelLink(CORRAL));
  await expect(page.getByTestId("deadlock")).toContainText("The boxes at C4 and E4 block the doors");
  await escape(page).click();
  const board = page.getByTestId("proof-board");
  await expect(board.locator(".faded use")).toHaveCount(2);
  await expect(board.locator(".arrow")).toHaveCount(2);
  await expect(page.getByTestId("proof-length")).toHaveText(/^\d cases, \d+ s to watch\.$/);
  await expectAccessible(page);

  await expect(says(page)).toBeFocused();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowDown");
  await expect(says(page)).toContainText("Still dead after C4 down.");
  await page.keyboard.press("ArrowDown");
  await expect(says(page)).toContainText("C5 down fails.");
  await page.getByTestId("proof-accept").click();
  await expect(says(page)).toContainText("So C4 down fails.");
  await expect(cases(page).first()).toHaveClass(/ticked/);
  for (const open of await cases(page).all()) {
    await open.click();
    await expect(open).toHaveClass(/ticked/);
  }
  await page.getByTestId("proof-next").click();
  await expect(says(page)).toContainText("There is no escape.");
  await expectFitsPhone(page);

  await page.keyboard.press("Escape");
  await expect(escape(page)).toBeFocused();
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", CORRAL.join("\n"));
});

test("the coach and the editor give the proof's account", async ({ page }) => {
  const idea = "The box at B5 can never";
  await page.goto(levelLink(BY_SEARCH));
  await expect(page.getByTestId("deadlock")).toHaveAttribute("data-kind", "search");
  await expect(page.getByTestId("deadlock")).toContainText(idea);
  await expect(page.getByTestId("board").locator(".rings.tone-bad use")).toHaveCount(3);
  await escape(page).click();
  await expect(says(page)).toContainText(idea);
  await page.keyboard.press("Escape");

  await chooseOptions(page, { "Judge my moves": false });
  await page.getByTestId("solve").click();
  await escape(page.getByTestId("status")).click();
  await expect(says(page)).toContainText(idea);

  await page.goto("#/edit");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.locator("textarea").fill(BY_SEARCH.join("\n"));
  await expect(page.getByTestId("editor-status")).toContainText(idea);
  await escape(page).click();
  await expect(says(page)).toContainText(idea);
});

test("a proof has a link, and is watched in the time that it says or faster", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(levelLink(BY_SEARCH));
  await escape(page).click();
  await page.getByRole("button", { name: "Copy a link to this proof" }).click();
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Try to escape");
  const promised = Number((await page.getByTestId("proof-length").innerText()).match(/(\d+) s/)?.[1]);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.getByTestId("proof-play").click();
  const normal = await watchUntil(page, "There is no escape.");
  expect(normal).toBeLessThanOrEqual(promised);
  await page.getByLabel("Speed").selectOption("Very fast");
  await page.getByTestId("proof-play").click();
  await expect(says(page)).not.toContainText("There is no escape.");
  expect(await watchUntil(page, "There is no escape.")).toBeLessThan(normal / 2);
});

test("a corner has nothing to watch", async ({ page }) => {
  await page.goto(proofLink(["#####", "#$@.#", "#####"]));
  await expect(says(page)).toContainText("There is no escape. The box at B2 is in a corner");
  await expect(page.getByTestId("proof").getByRole("button")).toHaveCount(2);
});

test("a proof has embed code, and no control is cut off in a frame", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.setViewportSize({ width: 560, height: 520 });
  const expectControlsInView = async () => {
    await expect(cases(page).first()).toBeInViewport({ ratio: 1 });
    for (const button of await page.locator(".escape :is(.controls, .about) button").all()) {
      await expect(button).toBeInViewport({ ratio: 1 });
    }
  };
  await page.goto(`${levelLink(LONG)}&embed=1`);
  await escape(page).click();
  await expectControlsInView();
  await page.getByRole("button", { name: "Copy the HTML to embed this proof" }).click();
  const code = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto(code.match(/<iframe src="(.*?)"/)?.[1].replaceAll("&amp;", "&") ?? "");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByRole("navigation")).toHaveCount(0);
  await expectControlsInView();
  await expectAccessible(page);
});

test("a link to a solvable position shows how, and a broken one says so", async ({ page }) => {
  await page.goto(proofLink(["######", "#@$ .#", "######"]));
  await expect(says(page)).toContainText("This position is solvable.");
  await page.getByTestId("play").click();
  await expect(page.getByTestId("proof-board")).toHaveAttribute("data-xsb", "######\n#  @*#\n######");
  await page.goto(proofLink(["#####", "# $.#"]));
  await expect(page.getByTestId("error")).toContainText("there is no player");
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, viewport: { width: 375, height: 700 } });

  test("a long proof is played against, and a branch is accepted", async ({ page }) => {
    await page.goto(proofLink(LONG));
    await expect(page.getByTestId("proof-length")).toContainText("s to watch");
    const board = page.getByTestId("proof-board");
    const [x, y] = await cellPoint(board, 2, 5.5);
    await page.touchscreen.tap(x, y);
    await expect(says(page)).toContainText(/Still dead after G3 left\. \w/);
    await page.getByRole("button", { name: "Accept that G3 left fails" }).tap();
    await expect(board.locator(".arrow.tone-bad")).toHaveCount(1);
    await expectFitsPhone(page);
  });
});
