// The Lab page.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, expectFitsPhone, levelLink, test } from "./harness.js";
import { saved } from "./library.js";

const MAPS = ["test_map1", "test_map2", "test_map3"];
const COUNTS = ["expanded", "generated", "duplicated"];
const HALL = ["############", "#@         #", "# $ $ $ $  #", "#        ..#", "# $ $ $ $..#", "#        ..#", "#        ..#", "############"];

/** What `sokoban compare` says, a level a line. */
function compare(words, input = "") {
  const binary = join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "sokoban");
  if (!existsSync(binary)) execFileSync("cargo", ["build", "--bin", "sokoban"]);
  const lines = execFileSync(binary, ["compare", "--json", ...words.split(" ")], { encoding: "utf8", input });
  return lines.trim().split("\n").map((line) => JSON.parse(line));
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const link = (page, name) => page.getByRole("link", { name, exact: true });
const level = (page) => page.getByLabel("Level", { exact: true });
const expectStatus = (page, status) => expect(page.getByTestId("lab-status")).toHaveAttribute("data-status", status);
const expectVerdict = (page, verdict) => expect(page.getByTestId("verdict")).toHaveAttribute("data-verdict", verdict);
const row = (scope, name) =>
  scope.getByRole("row", { name: new RegExp(`^${name}`, "i") }).getByRole("cell").evaluateAll((cells) => cells.map((cell) => cell.dataset.value));
const expectRow = (scope, name) => expect.poll(() => row(scope, name));

test("the Lab opens on a result that differs, and has the counts of sokoban compare for the three maps", async ({ page }) => {
  await page.goto("#/lab");
  const expected = compare(MAPS.map((map) => `test_maps/${map}`).join(" "));
  await expectStatus(page, "done");
  await expect(page.getByTestId("finding").first()).toHaveText("11% fewer nodes expanded: from 63,736 to 57,015.");
  await expect(page.getByTestId("reconstructed")).toContainText("not the report’s");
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
  await page.setViewportSize({ width: 375, height: 667 });
  await page.evaluate(() => scrollTo(0, 0));
  await expect(page.getByTestId("add")).toBeInViewport();
  await expect(page.getByTestId("finding").first()).toBeInViewport();
});

test("a link gives another profile the same table, which is the command's and outlasts a visit elsewhere", async ({ page, browser }) => {
  const rules = "$b\n##\n\n#$?\n?b#";
  await page.goto("#/lab/rules?map=test_map3");
  await page.getByText("Rules as text").click();
  await page.getByLabel("Rules as text").fill(rules);
  await link(page, "Compare").click();
  await page.getByTestId("settings").click();
  const [first, second] = ["Before", "After"].map((name) => page.getByRole("region", { name, exact: true }));
  await first.getByLabel("Search").selectOption("Depth-first");
  await second.getByLabel("Search").selectOption("A*");
  await second.getByLabel("Heuristic").selectOption("Manhattan");
  await second.getByLabel("freeze").uncheck();
  await second.getByLabel("drawn rules").check();
  await expect(page.getByTestId("caption")).toContainText("have changed since these results");
  await button(page, "Run").click();

  const words = "--before-search depth-first --after-search astar --heuristic manhattan --after corner --rules - --perfect";
  const [{ before, after, perfect }] = compare(`test_maps/test_map3 ${words}`, rules);
  const other = await (await browser.newContext()).newPage();
  await other.goto(page.url());
  for (const view of [page, other]) {
    for (const count of COUNTS) {
      await expectRow(view, count).toEqual([before, after, null, perfect, null].map((run) => (run ? String(run[count]) : expect.any(String))));
    }
    await expectRow(view, "Fewest moves").toEqual(["not proved", "proved", "", "proved", ""]);
  }
  await other.context().close();

  const [address, times] = [page.url(), await row(page, "Time")];
  await link(page, "Learn").click();
  await link(page, "Lab").click();
  await expect(page).toHaveURL(address);
  expect(await row(page, "Time")).toEqual(times);
  await expectFitsPhone(page);
});

test("the detectors one by one, and the heat map, agree with sokoban compare", async ({ page }) => {
  const [{ before, after }] = compare("test_maps/test_map3 --before none --after all");
  await page.goto("#/lab/ladder");
  await level(page).selectOption("test_map3");
  await button(page, "Run").click();
  await expect(page.getByTestId("results")).toHaveCount(1);
  await expectStatus(page, "done");
  expect((await row(page, "none"))[0]).toBe(String(before.expanded));
  expect((await row(page, "pattern"))[0]).toBe(String(after.expanded));
  await expectFitsPhone(page);

  await link(page, "Heat map").click();
  await expectStatus(page, "solved");
  await expect(page.getByTestId("pruned-corner")).toHaveAttribute("data-value", String(after.pruned.corner));
  await page.getByLabel("Show the pruning of").selectOption("corner");
  await expect(page.getByTestId("lab-status")).toContainText(`${after.pruned.corner.toLocaleString("en")} pruned`);
  await expect(page.getByTestId("board").locator(".heat").first()).toBeVisible();
  await expectAccessible(page);
  await expectFitsPhone(page);
  await page.getByTestId("settings").click();
  await page.getByLabel("corner", { exact: true }).uncheck();
  await expect(page.getByTestId("lab-status")).toContainText("The corner detector is off");

  await page.getByRole("listbox").getByRole("option", { selected: true }).click();
  await expect(level(page)).toHaveValue("Level 1");
});

test("the microscope shows each child's fate, and A*'s open list, on the level from the Solve page", async ({ page }) => {
  await page.goto(levelLink(["######", "#@  ##", "# $ .#", "## ###", "######"]));
  await link(page, "Lab").click();
  await link(page, "Microscope").click();
  await button(page, "Next pruned push").click();
  const fates = () => page.getByTestId("child").evaluateAll((all) => all.map((child) => child.dataset.fate));
  await expect.poll(fates).toEqual(["duplicate", "new", "blocked", "pruned"]);
  await expect(page.getByTestId("child").last()).toContainText(/By corner\. .* is in a corner/);
  await page.keyboard.press("End");
  await expect(page.getByTestId("node")).toContainText("dRR It is solved");
  await expect(page).toHaveURL(/&step=\d+$/);
  await page.reload();
  await expect(page.getByTestId("node")).toContainText("dRR It is solved");

  await page.getByTestId("settings").click();
  await page.getByLabel("Search", { exact: true }).selectOption("A*");
  await expect(page.getByTestId("node")).toContainText("Node 1 (g 0, h 2)");
  await expect(page.getByTestId("open-list").getByRole("row").last()).toHaveText("g + h33");
  await expectAccessible(page);
  await expectFitsPhone(page);
  await page.getByLabel("Search", { exact: true }).selectOption("IDA*");
  await expect.poll(fates).toEqual(["blocked", "cut", "blocked", "cut"]);
});

test("the microscope draws a bounded picture of a long recording", async ({ page }) => {
  await page.goto(`#/lab/microscope?deadlocks=corner&level=${encodeURIComponent(HALL.join("|"))}`);
  await button(page, "Record 10,000 nodes").click();
  await button(page, "Record 50,000 nodes").waitFor();
  await page.getByTestId("to-end").click();
  await expect(page.getByTestId("stat-expanded")).toHaveAttribute("data-value", "10000");
  const edges = await page.locator(".tree .edges").getAttribute("d");
  expect(edges.split("M").length).toBeLessThanOrEqual(7 * 60 + 1);
});

test("a drawn rule is refuted with a level that plays, mended, and kept", async ({ page }) => {
  await page.goto("#/lab/rules?map=test_map3&before=none&rules=");
  for (const [piece, cell] of [["Wall", "Row 2, column 3"], ["Box off goal", "Row 3, column 3"]]) {
    await button(page, piece).click();
    await page.getByLabel(cell).click();
  }
  await expect(page.getByTestId("window")).toHaveAttribute("data-rule", "#\n$");
  await expectVerdict(page, "unsound");
  await page.getByTestId("play").click();
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", /^[^$]*$/);
  await expectRow(page, "Result").toEqual(["solved", "no solution found", "", "solved", ""]);
  await expectAccessible(page);
  await expectFitsPhone(page);

  await button(page, "Wall").click();
  await page.getByLabel("Row 3, column 2").click();
  await expectVerdict(page, "sound");
  await expect.poll(async () => (await row(page, "Expanded"))[1]).toBe("63736");

  await page.getByText("Rules as text").click();
  await page.getByLabel("Rules as text").fill("?#\n#x");
  await expect(page.getByTestId("rule-fault")).toContainText("'x' in line 2");
  await link(page, "Tiles").click();
  await expect(async () => {
    await page.goto("about:blank");
    await page.goto("#/lab/rules");
    await expect(page.getByTestId("window")).toHaveAttribute("data-rule", "?#\n#$");
  }).toPass();
});

test("my rules outlast a lesson's link, Back, a second tab and a deletion", async ({ page, context }) => {
  const text = (tab) => tab.getByLabel("Rules as text");
  await page.goto("#/lab/rules?map=test_map1");
  await page.getByText("Rules as text").click();
  await text(page).fill("#$");
  await link(page, "Heat map").click();
  await link(page, "Rules").click();
  await page.getByText("Rules as text").click();
  await text(page).fill("#$\n\n$*");
  await page.goto("#/learn/rules");
  await link(page, "open that rule").click();
  await expect(page.getByLabel("Set of rules").getByRole("option")).toHaveText(["My rules (2 rules)", "From a link (1 rule)"]);
  await expect(text(page)).toHaveValue("?#\n#b");
  await page.evaluate(() => history.go(-4));
  await expect(page).toHaveURL(/map=test_map1/);
  await expect(text(page)).toHaveValue("#$\n\n$*");

  const other = await context.newPage();
  await other.goto("#/lab/rules");
  await button(other, "Delete this rule").click();
  await expect(text(page)).toHaveValue("$*");
  await expect(page).toHaveURL(/rules=%24%2A$/);
  await page.reload();
  await button(page, "Undo").click();
  await expect(text(other)).toHaveValue("#$\n\n$*");
});

test("the lessons' links show what the lessons say", async ({ page }) => {
  const follow = async (lesson, name) => {
    await page.goto(`#/learn/${lesson}`);
    await link(page, name).click();
  };
  await follow("rules", "have the Lab show the commonest dead position");
  await expect(page.getByTestId("miss")).toHaveAttribute("data-kind", "freeze");
  for (const [name, verdicts] of [
    ["open that rule", ["unsound"]],
    ["third", ["sound", "unsound"]],
    ["Two more sound rules", ["sound", "sound", "sound", "sound"]],
  ]) {
    await follow("rules", name);
    await expect(page.getByTestId("rule").locator("b")).toHaveText(verdicts);
  }

  await follow("bounds", "it costs A* four extra moves");
  await expectRow(page, "Solution length").toEqual(["8", "12", ""]);
  await expectRow(page, "Fewest moves").toEqual(["proved", "not proved", ""]);
  await follow("bounds", "show you a position where it overestimates");
  const found = page.getByTestId("overestimate");
  await expect(found).toContainText("Paired in order is too high");
  const [estimate, lurd] = await found.evaluate(({ dataset }) => [dataset.estimate, dataset.lurd]);
  expect(Number(estimate)).toBeGreaterThan(lurd.length);
  await expectAccessible(page);
  await expectFitsPhone(page);
  await button(page, "Start from this position").click();
  await expect.poll(async () => (await row(page, "Moves left"))[0]).toBe(String(lurd.length));
  expect((await row(page, "Paired in order"))[0]).toBe(estimate);

  await level(page).selectOption("test_map1");
  await button(page, "Show a level where one is").click();
  await expect(found).toHaveAttribute("data-lurd", lurd);
});

test("a stopped comparison claims no improvement and charts only what began, and a bad link names its fault", async ({ page }) => {
  await page.goto(`#/lab?level=${encodeURIComponent(HALL.join("|"))}`);
  await expect(page.getByTestId("results")).toContainText("running");
  await page.getByTestId("stop").click();
  await expectStatus(page, "stopped");
  expect(await row(page, "Result")).toEqual(["stopped", "", ""]);
  expect((await row(page, "Expanded"))[2]).toBe("");
  await expect(page.getByTestId("bar-Before")).toHaveCount(COUNTS.length);
  await expect(page.getByTestId(/^(bar-After|pruned-|finding)/)).toHaveCount(0);

  await page.goto("#/lab?after=frieze");
  await expect(page.getByTestId("error")).toContainText('unknown detector "frieze"');
  await expectStatus(page, "stopped");
});
