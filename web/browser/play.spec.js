import { cellPoint, expect, expectAccessible, expectFitsPhone, levelLink, test } from "./harness.js";
import { chooseOptions, play } from "./library.js";

const ROOM = ["#######", "#     #", "#@ $  #", "#   . #", "#     #", "#######"];

/** For each detector: a solvable level, and moves whose last push is the one that it catches. */
const TRAPS = {
  corner: ["#######|# $ @.#|#     #|#######", "lL"],
  "dead-square": ["######|#    #|#@$. #|#    #|######", "drU"],
  freeze: ["#######|# $ ..#|#  $  #|#  @  #|#######", "U"],
  diagonal: ["########|#  ..  #|#  $#  #|# #  $@#|#  #   #|#      #|########", "L"],
  matching: ["#######|# $ . #|#     #|#   $ #|# . @ #|#######", "UU"],
  corral: ["#######|#     #|#  .$##|#@$ . #|#  #  #|#######", "R"],
  pattern: ["#######|#   .##|# *#$ #|# @$  #|###.  #|#######", "R"],
};

const expectLine = (page, lurd) => expect(page.getByTestId("solution")).toHaveAttribute("data-lurd", lurd);
const expectFate = (page, fate) => expect(page.getByTestId("fate")).toHaveAttribute("data-fate", fate);

for (const [kind, [level, lurd]] of Object.entries(TRAPS)) {
  test(`${kind}: the deadlock is explained, and the level finished from before it`, async ({ page }) => {
    await page.goto(levelLink(level.split("|")));
    await play(page, lurd);
    await expect(page.getByRole("status").getByTestId("deadlock")).toHaveAttribute("data-kind", kind);
    await expect(page.getByTestId("board").locator(".rings.tone-bad use")).not.toHaveCount(0);

    await expect(page.getByTestId("way-back")).toBeEnabled();
    await page.getByTestId("way-back").press("Enter");
    await expectFate(page, "solvable");
    await expect(page.getByTestId("deadlock")).toHaveCount(0);
    await page.getByTestId("solve").press("Enter");
    await expect(page.getByTestId("status")).toHaveAttribute("data-status", "solved");
    await expect(async () => {
      await page.keyboard.press("End");
      expect(await page.getByTestId("board").getAttribute("data-xsb")).not.toContain("$");
    }).toPass();
    await expect(page.getByTestId("caption")).toHaveAttribute("data-kind", /won|par/);
  });
}

test("keys, clicks, drags and swipes play, and every move can be undone", async ({ page }) => {
  await page.goto(levelLink(ROOM));
  const board = page.getByTestId("board");
  const at = (row, column) => cellPoint(board, row, column);
  const drag = async (from, to) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 3 });
    await page.mouse.up();
  };
  await board.press("w");
  await page.mouse.click(...(await at(1, 3)));
  await expectLine(page, "urr");
  await drag(await at(4, 4), await at(4, 2));
  await expectLine(page, "urrl");
  await drag(await at(2, 3), await at(2, 4));
  await expectLine(page, "urrldR");
  await page.mouse.click(...(await at(2, 4)));
  await page.mouse.click(...(await at(3, 4)));
  await expectLine(page, "urrldRurD");
  await expect(page.getByTestId("caption")).toHaveAttribute("data-kind", /won|par/);
  await expect(page.getByTestId("pushes")).toHaveAttribute("data-value", "2");

  for (let undone = 0; undone < 9; undone++) await board.press("z");
  await expect(board).toHaveAttribute("data-xsb", ROOM.join("\n"));
  await board.press("y");
  await expect(page.getByTestId("moves")).toHaveAttribute("data-value", "1");
});

test("a solution can be left and returned to, also by way of another page", async ({ page }) => {
  await page.goto(`${levelLink(ROOM, "rRurD")}&step=2`);
  await play(page, "R");
  await expectFate(page, "dead");
  await page.getByRole("link", { name: "Learn" }).click();
  await page.getByRole("link", { name: "Solve", exact: true }).click();
  await expectLine(page, "rRR");
  await page.getByTestId("return").click();
  await expectLine(page, "rRurD");
  await expect(page.getByTestId("moves")).toHaveAttribute("data-value", "2");
});

test("every push is judged, and made by a click on its mark", async ({ page }) => {
  await page.goto(levelLink(ROOM));
  await chooseOptions(page, { "Show the evaluation": true, "Shade dead squares": true });
  await expect(page.getByTestId("to-go")).toHaveText("5 moves to go");
  await expect(page.getByTestId("choice").filter({ hasText: "D3 left" })).toContainText(/costs \d+ moves/);
  await expect(page.locator(".cost")).toHaveCount(2);
  await page.getByText("3 safe, 1 dead").click();
  await expect(page.getByTestId("choice").and(page.locator("[data-fate=dead]"))).toContainText(
    /box at D3 up: dead\. \w+/,
  );
  await expect(page.locator(".hatch")).toHaveAttribute("d", /^M1 1h5/);
  await expectAccessible(page);
  await page.locator(".arrow use").first().click();
  await expect(page.getByTestId("pushes")).toHaveAttribute("data-value", "1");
});

test("a review tells where the game was lost from where that was detected", async ({ page }) => {
  await page.goto(levelLink(["########", "##. . .#", "#@$  $ #", "# #$#$ #", "#   #. #", "########"], "RR"));
  await expect(page.getByTestId("detected")).toHaveAttribute("data-step", "2");
  await expect(page.getByTestId("moment")).toHaveAttribute("data-start", "0");
  await page.getByTestId("step-forward").click();
  await expect(page.getByTestId("deadlock")).toHaveAttribute("data-kind", "search");
  await expect(page.getByTestId("graph").locator(".dead")).toBeVisible();
  await expectAccessible(page);
  await expectFitsPhone(page);
});
