import { readFile } from "node:fs/promises";
import { cellPoint, expect, expectAccessible, expectFitsPhone, test } from "./harness.js";

const SET = "title=Week%203&topics=dead_nodes&each=1&set=0a1b2c3d";
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const question = (page, number) => page.getByRole("region", { name: `Question ${number}`, exact: true });
const boards = (page) => page.getByTestId("board").evaluateAll((all) => all.map((board) => board.dataset.xsb));
const handIn = (page) => page.getByTestId("hand-in-link").inputValue();

async function begin(page, link, name) {
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
  await expect(question(page, 1)).toBeVisible();
}

/** Gives `words`, as the key writes them, as the answer. */
async function answer(card, words) {
  if (/^\d+$/.test(words)) await card.getByRole("textbox").fill(words);
  else for (const choice of words.split(", ")) await card.getByLabel(new RegExp(`^${choice}(:|$)`)).check();
  await button(card, "Give this answer").click();
  await expect(card.getByTestId("feedback")).toBeVisible();
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await download.path(), "utf8");
}

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const data = new DataTransfer();
    for (const [name, text] of Object.entries(files)) data.items.add(new File([text], name));
    return data;
  }, files);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
}

async function keyFor(page, name, size) {
  await page.getByLabel("A student’s name").fill(name);
  await button(page, "Show the key").click();
  await expect(page.getByTestId("feedback")).toHaveCount(size);
  const answers = await page.getByTestId("feedback").evaluateAll((all) => all.map((said) => said.dataset.answer));
  const key = { answers, boards: await boards(page) };
  await page.goBack();
  return key;
}

test("homework is set, done in two profiles, and both are marked", async ({ page, browser }) => {
  test.slow();
  await page.goto("#/learn");
  await page.getByRole("link", { name: "Set homework" }).click();
  await page.getByLabel("Title").fill("Week <3> & more");
  await page.getByLabel("Dead squares").uncheck();
  await page.reload();
  await expect(page.getByLabel("Dead squares")).not.toBeChecked();
  await expect(page.getByTestId("homework-limits")).toContainText("There is no server");
  await button(page, "Make the link").click();
  const link = await page.getByTestId("homework-link").inputValue();
  const names = ["Zoë Lee", "=Bo, \"B\""];
  const keys = [await keyFor(page, names[0], 7), await keyFor(page, names[1], 7)];
  expect(keys[0].boards.filter((board) => keys[1].boards.includes(board))).toEqual([]);

  const [zoe, bo] = [await browser.newPage(), await browser.newPage()];
  await begin(zoe, link, names[0]);
  await expect(zoe.getByRole("heading", { level: 1 })).toHaveText("Week <3> & more");
  expect(await boards(zoe)).toEqual(keys[0].boards);
  await expectAccessible(zoe);
  for (const [index, right] of keys[0].answers.entries()) await answer(question(zoe, index + 1), right);
  await expect(zoe.getByTestId("homework-progress")).toHaveText("Finished: 7 of 7 right.");
  const file = await saved(zoe, "Save the file");

  await begin(bo, link, names[1]);
  await expectFitsPhone(bo);
  await answer(question(bo, 1), keys[1].answers[0] === "Dead" ? "Alive" : "Dead");
  await expect(question(bo, 1)).toContainText(`The answer is ${keys[1].answers[0]}.`);
  const early = await handIn(bo);
  for (const [, column, row] of keys[1].answers[1].matchAll(/([A-Z])(\d)/g)) {
    await bo.mouse.click(...(await cellPoint(question(bo, 2).getByTestId("board"), row - 1, column.charCodeAt(0) - 65)));
  }
  await button(question(bo, 2), "Give this answer").click();
  await answer(question(bo, 5), keys[1].answers[4]);

  await drop(page, { "zoe.txt": file, "bo.txt": early, "cut.txt": early.slice(0, -3), "notes.txt": "Hello" });
  await expect(page.getByTestId("receipt")).toContainText(/Added 2 hand-ins.*cut.txt holds a link that is cut off.*notes.txt holds no hand-in/);
  await expect(page.getByTestId("mark")).toHaveText(["0 of 7", "7 of 7"]);
  await page.goto(await handIn(bo));
  await expect(page.getByTestId("mark")).toHaveText(["2 of 7", "7 of 7"]);
  await page.reload();
  await expect(page.getByTestId("mark")).toHaveText(["2 of 7", "7 of 7"]);
  expect((await saved(page, "Marks as CSV")).split("\r\n").slice(1)).toEqual([
    '"\'=Bo, ""B""",2,7,0,1,0,0,1,0,0,0,1,,,1,,,"4 not answered."',
    '"Zoë Lee",7,7,1,1,1,1,1,1,1,1,1,1,1,1,1,1,""',
    "",
  ]);
  expect(await saved(page, "Answer key as CSV")).toContain(keys[0].boards[6].replaceAll("\n", "|"));
  await expectAccessible(page);
  await expectFitsPhone(page);

  await page.getByRole("link", { name: names[1] }).click();
  await expect(question(page, 1)).toHaveAttribute("data-right", "false");
  await page.goBack();
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, `Remove the hand-in of ${names[1]}`).click();
  await expect(page.getByTestId("mark")).toHaveText(["7 of 7"]);
  await Promise.all([zoe.close(), bo.close()]);
});

test("a first answer outlasts a reload, a second tab and a change of name", async ({ page, context }) => {
  await begin(page, `#/learn/homework?${SET}`, "Ann Lee");
  // As a native run gives them.
  expect(await boards(page)).toEqual(["########\n# . .@##\n# $ #$ #\n#      #\n# # ## #\n#     ##\n########", "######\n# .$ #\n###  #\n#@## #\n#    #\n######"]);
  const other = await context.newPage();
  await other.goto(page.url());
  await question(other, 2).getByRole("textbox").fill("5");
  await answer(question(page, 2), "999");
  await expect(question(other, 2)).toContainText("Wrong: 999.");
  await expect(question(other, 2).getByRole("textbox")).toHaveCount(0);
  await page.reload();
  await expect(question(page, 2)).toContainText("Wrong: 999.");

  for (const [name, left] of [["Bo", "2 questions"], [" ann  LEE", "1 question"]]) {
    await button(page, "Not you?").click();
    await page.getByLabel("Your name").fill(name);
    await page.keyboard.press("Enter");
    await expect(page.getByTestId("homework-progress")).toHaveText(`${left} still to answer.`);
  }
  const link = await handIn(page);
  await page.goto(link);
  await expect(page.getByRole("main")).toContainText("This link is for your lecturer.");
  await button(page, "I am marking this homework").click();
  await expect(page.getByTestId("mark")).toHaveText(["0 of 2"]);
  await page.getByLabel("Paste hand-in links").fill(link);
  await expect(page.getByTestId("receipt")).toContainText("Already here: 1.");

  await page.goto(`#/learn/homework?${SET.slice(0, -2)}`);
  await expect(page.getByTestId("error")).toContainText("cut off");
});
