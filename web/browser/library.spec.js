import { expect, expectAccessible, expectFitsPhone, levelLink, test } from "./harness.js";
import { openFile, press, rows, saved, stored } from "./library.js";

const SHORT = "#####\n#@$.#\n#####";
const LONG = "######\n#@$ .#\n######";
const shows = (page, xsb) => expect(page.getByTestId("board")).toHaveAttribute("data-xsb", xsb);

/** Drops a file of this text, or of this many bytes. */
const drop = (page, content) =>
  page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content.length ? content : new Uint8Array(content)], "dropped.xsb"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, content);

test("the bundled sets are credited, searched and walked by keyboard", async ({ page }) => {
  await page.goto("");
  await expect(page.getByText("155 levels by David W. Skinner")).toBeVisible();
  for (const [label, credit] of [
    ["GRIGoRusha (hard)", "140 levels by GRIGoRusha"],
    ["Sasquatch", "50 levels by David W. Skinner"],
    ["Microban II", "135 levels by David W. Skinner"],
  ]) {
    await page.getByLabel("Collection", { exact: true }).selectOption({ label });
    await expect(page.getByText(credit)).toBeVisible();
  }
  await page.getByRole("listbox").press("End");
  await expect(page.getByRole("listbox").getByRole("option", { selected: true })).toContainText("135. Fractal");

  await page.getByLabel("Search levels").fill("STARG");
  await expect(rows(page)).toHaveCount(1);
  await rows(page).click();
  await expect(page.getByTestId("board")).toBeFocused();
  await stored(page);
  await page.reload();
  await expect(page.getByRole("listbox").getByRole("option", { selected: true })).toContainText("Stargate");
  await expectAccessible(page);
  await expectFitsPhone(page);
});

test("a bad level hides no other, and a bad file changes nothing", async ({ page }) => {
  const title = "<img src=x onerror=alert(1)>";
  await page.goto(levelLink(["#####", "#.$@#", "#####"]));
  await openFile(page, "mixed.xsb", `5#|#-$.#|5#\n\n${SHORT}\nTitle: ${title}\n\nSolution\nr\n`);
  await shows(page, SHORT);
  await expect(page.getByTestId("error")).toContainText("Level 1, line 1: there is no player");
  await expect(rows(page).last()).toContainText(title);
  await expect(rows(page).last().getByLabel("Solved")).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
  expect(page.url()).not.toContain("level=");

  for (const [content, cause] of [
    ["", /no level/i],
    ["999999999#", /too large/],
    ["<SokobanLevels>", /XML/],
    ["5#|#@$$#|5#", /goal count/],
  ]) {
    await openFile(page, "bad.xsb", content);
    await expect(page.getByTestId("error")).toContainText(cause);
  }
  await drop(page, (32 << 20) + 1);
  await expect(page.getByTestId("error")).toContainText("32 MB");
  await shows(page, SHORT);
});

test("every fault of several files is named, in full, and nothing is covered", async ({ page }) => {
  await page.goto("");
  const files = {
    "a.sok": `${SHORT}\n\nSolution\nl\n\n6#|#@$-.-|6#\n\n5#|#-$.#|5#\n`,
    "b.sok": "No board here",
    "c.sok": "5#|#@$$#|5#\n\n5#|#@@.#|5#",
  };
  const input = Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
  await page.getByTestId("file-input").setInputFiles(input);
  const error = page.getByTestId("error");
  for (const fault of [
    /a.sok: Level 1: .*cannot be played: move 1/,
    /a.sok: Level 2.*wall is open/,
    /a.sok: Level 3.*no player/,
    /b.sok: No level/,
    /c.sok: Level 1.*goal count/,
    /c.sok: Level 2.*second player/,
  ]) {
    await expect(error).toContainText(fault);
  }
  await expect(page.getByTestId("wrong-games")).toContainText("blocked by a wall");
  const isCut = (detail) => detail.scrollWidth > detail.clientWidth || detail.scrollHeight > detail.clientHeight + 1;
  expect(await rows(page).nth(1).locator(".detail").evaluate(isCut)).toBe(false);
  for (const width of [1360, 375]) {
    await page.setViewportSize({ width, height: 700 });
    await page.evaluate(() => scrollTo(0, 0));
    const [banner, share] = [await error.boundingBox(), await page.getByTestId("share").boundingBox()];
    expect(banner.y + banner.height).toBeLessThanOrEqual(share.y);
  }
});

test("a collection that does not arrive is reported, and can be tried again", async ({ page, host }) => {
  await page.goto("");
  host.intercept = (path, response) => path.endsWith("sasquatch.sok") && response.writeHead(503).end();
  const menu = page.getByLabel("Collection", { exact: true });
  await menu.selectOption("Sasquatch");
  await expect(page.getByTestId("error")).toContainText("could not be fetched");
  await expect(menu.locator(":checked")).toHaveText("Microban");
  host.intercept = () => false;
  await menu.selectOption("Sasquatch");
  await expect(page.getByText("50 levels by")).toBeVisible();
});

test("levels can be pasted and dropped", async ({ page }) => {
  await page.goto("");
  await press(page, "Add a level");
  await page.getByLabel("Level text").fill("5#|#@$.-|5#");
  await page.getByRole("button", { name: "Open the text" }).click();
  await expect(page.getByRole("dialog").getByTestId("error")).toContainText("wall");
  await page.getByLabel("Level text").fill(SHORT);
  await page.getByRole("button", { name: "Open the text" }).click();
  await shows(page, SHORT);

  await drop(page, LONG);
  await shows(page, LONG);

  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", `Try this one\n\n${text}`);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, SHORT);
  await shows(page, SHORT);
});

test("a collection of 20,000 levels draws only the rows in view", async ({ page }) => {
  await page.goto("");
  const levels = Array.from({ length: 20_000 }, (_, index) => `; Room ${index + 1}\n\n${SHORT}\n`);
  await openFile(page, "many.xsb", levels.join("\n"));
  await expect(page.getByText("20,000 levels")).toBeVisible();
  await page.getByRole("listbox").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(page.getByText("Room 20000")).toBeInViewport();
  expect(await rows(page).count()).toBeLessThan(40);
});

test("solutions are exported as SOK and as a GIF", async ({ page }) => {
  await page.goto("");
  await openFile(page, "hall.slc", '<a><Level Id="Hall"><L>######</L><L>#@$ .#</L><L>######</L></Level></a>');
  await shows(page, LONG);
  for (const key of ["ArrowRight", "ArrowRight"]) await page.getByTestId("board").press(key);
  await expect(rows(page).getByLabel("Solved")).toBeVisible();

  const expected = `${LONG}\nTitle: Hall\n\nSolution\nRR\n`;
  await press(page, "Manage");
  expect(String(await saved(page, "Export with solutions"))).toBe(expected);
  await page.getByRole("button", { name: "Share" }).click();
  expect(String(await saved(page, "Solution as SOK"))).toBe(expected);
  const gif = await saved(page, "Animated GIF");
  const frames = await page.evaluate(async (bytes) => {
    const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: "image/gif" });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    return decoder.tracks.selectedTrack.frameCount;
  }, [...gif]);
  expect(frames).toBe(3);
});
