import { expect, levelLink, test } from "./harness.js";

test("arrow keys move the player", async ({ page }) => {
  await page.goto(levelLink(["######", "#@$ .#", "######"]));
  await page.getByTestId("board").press("ArrowRight");
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", "######\n# @$.#\n######");
});
