import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, expectFitsPhone, levelLink, test } from "./harness.js";
import { saved } from "./library.js";

const MAPS = ["test_map1", "test_map2", "test_map3"];
const COUNTS = ["expanded", "generated", "duplicated"];

/** What `sokoban compare` says, a level a line. */
function compare(...words) {
  const binary = join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "sokoban");
  if (!existsSync(binary)) execFileSync("cargo", ["build", "--bin", "sokoban"]);
  const lines = execFileSync(binary, ["compare", "--json", ...words], { encoding: "utf8" });
  return lines.trim().split("\n").map((line) => JSON.parse(line));
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const expectStatus = (page, status) => expect(page.getByTestId("lab-status")).toHaveAttribute("data-status", status);
const row = (scope, name) =>
  scope.getByRole("row", { name: new RegExp(`^${name}`, "i") }).getByRole("cell").evaluateAll((cells) => cells.map((cell) => cell.dataset.value));

test("one click runs the three maps, with the counts of sokoban compare", async ({ page }) => {
  await page.goto("#/lab");
  await button(page, "Run the three test maps").click();
  const expected = compare(...MAPS.map((map) => `test_maps/${map}`));
  await expectStatus(page, "done");
  const [csv, markdown] = [String(await saved(page, "CSV")), String(await saved(page, /^Markdown/))];
  for (const [index, { before, after, improvement }] of expected.entries()) {
    for (const count of COUNTS) {
      const cells = [String(before[count]), String(after[count]), improvement[count].toFixed(2)];
      expect(await row(page.getByRole("region", { name: MAPS[index] }), count)).toEqual(cells);
      expect(csv.toLowerCase()).toContain(`"${MAPS[index]}","${count} nodes",${cells.join(",")}\n`);
      expect(markdown.toLowerCase()).toContain(`| ${count} nodes | ${cells.join(" | ")} |\n`);
    }
  }
  await expectAccessible(page);
  await expectFitsPhone(page);
});

test("the ladder and the heat map agree with sokoban compare", async ({ page }) => {
  const [{ before, after }] = compare("test_maps/test_map3", "--before", "none", "--after", "all");
  await page.goto("#/lab/ladder");
  await button(page, "test_map3").click();
  await expect(button(page, "test_map3")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Climb the ladder").click();
  await expectStatus(page, "done");
  expect((await row(page, "none"))[0]).toBe(String(before.expanded));
  expect((await row(page, "pattern"))[0]).toBe(String(after.expanded));
  await expectAccessible(page);
  await expectFitsPhone(page);

  await page.getByRole("link", { name: "Heat map" }).click();
  await expectStatus(page, "solved");
  await expect(page.getByTestId("pruned-corner")).toHaveAttribute("data-value", String(after.pruned.corner));
  await page.getByLabel("Show the pruning of").selectOption("corner");
  await expect(page.getByTestId("lab-status")).toContainText(`${after.pruned.corner.toLocaleString("en")} pruned`);
  await expect(page.getByTestId("board").locator(".heat").first()).toBeVisible();
  await expectAccessible(page);
  await expectFitsPhone(page);
});

test("the microscope shows each child's fate on the level from the Solve page", async ({ page }) => {
  await page.goto(levelLink(["######", "#@  ##", "# $ .#", "## ###", "######"]));
  await page.getByRole("link", { name: "Lab" }).click();
  await page.getByRole("link", { name: "Microscope" }).click();
  await button(page, "Next pruned push").click();
  const fates = () => page.getByTestId("child").evaluateAll((all) => all.map((child) => child.dataset.fate));
  await expect.poll(fates).toEqual(["duplicate", "new", "blocked", "pruned"]);
  await expect(page.getByTestId("child").last()).toContainText(/By corner\. .* is in a corner/);
  await expectAccessible(page);
  await expectFitsPhone(page);
  await page.keyboard.press("End");
  await expect(page.getByTestId("microscope")).toContainText("dRR It is solved");
});

test("a stopped comparison claims no improvement", async ({ page }) => {
  await page.goto(levelLink(["############", "#@         #", "# $ $ $ $  #", "#        ..#", "# $ $ $ $..#", "#        ..#", "#        ..#", "############"]));
  await page.getByRole("link", { name: "Lab" }).click();
  await button(page, "Run").click();
  await expect(page.getByTestId("results")).toContainText("running");
  await page.getByTestId("stop").click();
  await expectStatus(page, "stopped");
  expect(await row(page, "Result")).toEqual(["stopped", "", ""]);
  expect((await row(page, "Expanded"))[2]).toBe("");
});
