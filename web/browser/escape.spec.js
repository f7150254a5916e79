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
const push = (page, name) => page.getByTestId("proof-push").filter({ hasText: name });

/** Makes each open push with the keyboard, and goes back when none is left. Returns what was said. */
async function walkToTheEnd(page) {
  const said = [];
  await expect(page.getByTestId("proof")).toBeVisible();
  while (!said.at(-1)?.startsWith("There is no escape.")) {
    const open = page.locator("[data-testid=proof-push]:not(.ticked)");
    await ((await open.count()) ? open.first() : page.getByTestId("proof-back")).press("Enter");
    said.push(await says(page).innerText());
    expect(await page.evaluate(() => document.activeElement?.tagName)).toBe("BUTTON");
  }
  await expect(page.getByTestId("proof")).toHaveAttribute("data-done", "true");
  return said.join("\n");
}

test("a corral's proof is walked to its end, and leaves the game alone", async ({ page }) => {
  await page.goto(levelLink(CORRAL));
  await expect(page.getByTestId("deadlock")).toContainText("The boxes at C4 and E4 block the doors");
  await escape(page).click();
  const board = page.getByTestId("proof-board");
  await expect(board.locator(".faded use")).toHaveCount(2);
  await expect(board.locator(".arrow")).toHaveCount(2);
  await expectAccessible(page);

  await expect(says(page)).toBeFocused();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowDown");
  await expect(says(page)).toContainText("C4 down takes more pushes to refute.");
  await board.press("z");
  await expect(push(page, "C4 down")).toBeVisible();
  const said = await walkToTheEnd(page);
  for (const words of ["So C4 down fails.", "E5 down fails in the same way.", "already ticked off"]) {
    expect(said).toContain(words);
  }
  await expectFitsPhone(page);

  await page.keyboard.press("Escape");
  await expect(escape(page)).toBeFocused();
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", CORRAL.join("\n"));
});

test("a linked position that only search proves dead has guilty boxes and a proof", async ({ page }) => {
  await page.goto(`${levelLink(BY_SEARCH)}&embed=1`);
  await expect(page.getByTestId("deadlock")).toHaveAttribute("data-kind", "search");
  await expect(page.getByTestId("deadlock")).toContainText("The boxes at B5, C5 and E5");
  await expect(page.getByTestId("board").locator(".rings.tone-bad use")).toHaveCount(3);
  await escape(page).click();
  expect(await walkToTheEnd(page)).toContain("E5 right fails. After it there is no choice but B5 down.");
});

test("an unsolvable result and the editor offer the proof", async ({ page }) => {
  await page.goto(levelLink(BY_SEARCH));
  await chooseOptions(page, { "Judge my moves": false });
  await page.getByTestId("solve").click();
  await escape(page.getByTestId("status")).click();
  await expect(page.getByTestId("proof-push")).toHaveCount(4);

  await page.goto("#/edit");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.locator("textarea").fill(BY_SEARCH.join("\n"));
  await expect(page.getByTestId("editor-status")).toContainText("The boxes at B5, C5 and E5");
  await escape(page).click();
  await expect(page.getByTestId("proof-push")).toHaveCount(4);
});

test("a proof has a link, and plays by itself", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(levelLink(["#######", "# $ $.#", "#  @  #", "#  .  #", "#######"]));
  await escape(page).click();
  await page.getByRole("button", { name: "Copy a link to this proof" }).click();
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Try to escape");
  await expect(says(page)).toContainText("C2 and E2 can reach only the goal at F2");
  await page.clock.install();
  await page.getByTestId("proof-play").click();
  await expect(async () => {
    await page.clock.runFor(5000);
    expect(await says(page).innerText()).toContain("There is no escape.");
  }).toPass({ intervals: [0] });
  await expectAccessible(page);
  await expectFitsPhone(page);
});

test("a link to a live or a broken position says so", async ({ page }) => {
  await page.goto(proofLink(["#####", "#@$.#", "#####"]));
  await expect(says(page)).toContainText("No proof was found.");
  await page.goto(proofLink(["#####", "# $.#"]));
  await expect(page.getByTestId("error")).toContainText("there is no player");
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, viewport: { width: 375, height: 700 } });

  test("a long proof is played one push at a time", async ({ page }) => {
    await page.goto(proofLink(LONG));
    const [x, y] = await cellPoint(page.getByTestId("proof-board"), 2, 5.5);
    await page.touchscreen.tap(x, y);
    await expect(says(page)).toContainText("G3 left");
    const turns = await page.getByTestId("proof").evaluate(async (proof) => {
      let count = 0;
      for (; proof.dataset.done === "false"; count++) {
        proof.querySelector("[data-testid=proof-next]").click();
        if (count % 25 === 0) await new Promise((resolve) => setTimeout(resolve));
      }
      return count;
    });
    expect(turns).toBeGreaterThan(400);
  });
});
