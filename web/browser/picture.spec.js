import { writeFile } from "node:fs/promises";
import puppeteer from "puppeteer-core";
import { expect, expectAccessible, levelLink, test } from "./harness.js";
import { readDist } from "./host.js";
import { press } from "./library.js";

const HALL = ["  #####", "###   #", "# $ # ##", "# # $. #", "#   #* #", "##@.   #", " #######"];
const YARD = ["#########", "#  .  $ #", "# #$#.  #", "#  * @ ##", "########"];
const swapped = (rows) => rows.join("\n").replace(/[$.]/g, (symbol) => (symbol === "$" ? "." : "$"));

/** The bytes of a picture of `rows`, as some other game would draw them. */
function draw(page, rows, { pitch = 33.4, type = "image/png", size = [520, 420], turn = 0 } = {}) {
  return page.evaluate(
    async ([rows, pitch, type, size, turn]) => {
      const canvas = new OffscreenCanvas(...size);
      const pen = canvas.getContext("2d");
      const fill = (colour, ...box) => Object.assign(pen, { fillStyle: colour }).fillRect(...box);
      fill("#d8d2b8", 0, 0, ...size);
      fill("#335", 0, 0, size[0], 30);
      pen.fillText("Level 7     Moves: 12", 20, 55);
      rows.forEach((row, y) =>
        [...row].forEach((symbol, x) => {
          pen.setTransform(new DOMMatrix().rotate(turn).translate(70.5 + x * pitch, 81 + y * pitch).scale(pitch));
          const parts = {
            "#": [["#533", 0, 0, 1, 1], ["#a54", 0.04, 0.05, 0.92, 0.4], ["#a54", 0.04, 0.55, 0.92, 0.4]],
            ".": [["#3a5", 0.35, 0.35, 0.3, 0.3]],
            $: [["#642", 0.06, 0.06, 0.88, 0.88], ["#d93", 0.2, 0.2, 0.6, 0.6]],
            "*": [["#243", 0.06, 0.06, 0.88, 0.88], ["#5a6", 0.2, 0.2, 0.6, 0.6]],
            "@": [["#e9a", 0.35, 0.05, 0.3, 0.3], ["#23c", 0.2, 0.35, 0.6, 0.3], ["#111", 0.35, 0.65, 0.3, 0.3]],
          };
          parts[symbol]?.forEach((part) => fill(...part));
        }),
      );
      return [...new Uint8Array(await (await canvas.convertToBlob({ type })).arrayBuffer())];
    },
    [rows, pitch, type, size, turn],
  );
}

/** Pastes or drops such a picture on the page. */
async function give(page, rows, { how = "paste", type = "image/png", ...options } = {}) {
  await expect(page.getByTestId("board")).toBeVisible();
  const bytes = await draw(page, rows, { type, ...options });
  await page.evaluate(
    ([bytes, how, type]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "screen", { type }));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      document.body.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
    },
    [bytes, how, type],
  );
}

const expectReading = (page, xsb) => expect(page.getByTestId("reading")).toHaveAttribute("data-xsb", xsb);

/** Taps a cell of the board that was read. */
async function tap(page, row, column) {
  const point = await page.locator(".readout .figure:last-of-type svg > g").evaluate(
    (grid, [x, y]) => new DOMPoint(x, y).matrixTransform(grid.getScreenCTM()).toJSON(),
    [column + 0.5, row + 0.5],
  );
  await page.mouse.click(point.x, point.y);
}

for (const viewport of [{ width: 1280, height: 800 }, { width: 375, height: 700 }]) {
  test(`a pasted picture becomes a playing solution at ${viewport.width} px`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await page.goto("");
    await give(page, HALL, { type: "image/jpeg" });
    await expectReading(page, HALL.join("\n"));
    await expectAccessible(page);
    await expect(page.getByTestId("open-reading")).toBeInViewport({ ratio: 1 });
    await page.getByTestId("open-reading").click();

    const board = page.getByTestId("board");
    await expect(board).toHaveAttribute("data-xsb", HALL.join("\n"));
    await expect(page.getByTestId("solve")).toBeInViewport();
    await page.getByTestId("solve").click();
    await expect(page.getByTestId("status")).toHaveAttribute("data-status", "solved");
    await page.getByTestId("play").click();
    await expect(board).not.toHaveAttribute("data-xsb", HALL.join("\n"));
  });
}

test("corrections are one tap each, and the game's tiles are remembered until forgotten", async ({ page }) => {
  await page.goto("");
  await give(page, HALL, { how: "drop" });
  await expectReading(page, HALL.join("\n"));
  await tap(page, 3, 5);
  await expectReading(page, HALL.join("\n").replaceAll(".", "$"));
  await expect(page.getByTestId("verdict")).toContainText("differs");
  await expect(page.getByTestId("open-reading")).toBeDisabled();
  await press(page, "Undo");
  await page.getByLabel("A tap changes all look-alikes").uncheck();
  await tap(page, 3, 5);
  await expectReading(page, HALL.join("\n").replace(".", "$"));
  await press(page, "Undo");
  await press(page, "Swap boxes and goals");
  await page.getByTestId("open-reading").click();
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", swapped(HALL));

  await page.reload();
  await give(page, YARD, { pitch: 41 });
  await expectReading(page, swapped(YARD));
  await press(page, "Forget tiles");
  await expectReading(page, YARD.join("\n"));
});

/** Drags each corner's handle to a point of the picture, and calls `midway` while one is held. */
async function placeCorners(page, points, midway = () => {}) {
  await press(page, "Place the corners");
  for (const [at, point] of points.entries()) {
    const handle = page.locator(".readout .handle").nth(at);
    const [from, to] = await handle.evaluate(
      (path, point) => [path.getPointAtLength(0), new DOMPoint(...point)].map((it) => it.matrixTransform(path.getScreenCTM())).map(({ x, y }) => [x, y]),
      point,
    );
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 2 });
    await midway();
    await page.mouse.up();
  }
}

test("placed corners are read again, and keep the corrections", async ({ page }) => {
  await page.goto("");
  await give(page, HALL);
  await expectReading(page, HALL.join("\n"));
  await press(page, "Swap boxes and goals");
  await placeCorners(page, [[35, 84], [340, 79], [336, 317], [39, 313]]);
  await page.getByLabel("Columns").fill("9");
  await press(page, "Read the board");
  const wider = HALL.map((row) => ` ${row}`);
  await expectReading(page, swapped(wider));
  await press(page, "Undo");
  await expectReading(page, wider.join("\n"));
  await page.getByTestId("open-reading").click();
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", HALL.join("\n"));
});

test("a photo is flattened, and its corners have a magnifier", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto("");
  await give(page, HALL, { type: "image/jpeg", turn: 7 });
  await expectReading(page, HALL.join("\n"));
  const magnifier = page.getByTestId("magnifier");
  await placeCorners(page, [[55, 85], [330, 116], [298, 358], [30, 325]], () => expect(magnifier).toBeVisible());
  await expect(magnifier).toBeHidden();
  await expectAccessible(page);
  await press(page, "Read the board");
  await expectReading(page, HALL.join("\n"));
  await page.getByTestId("picture-solve").click();
  await expect(page.getByTestId("status")).toHaveAttribute("data-status", "solved");
});

test("unknown symbols are shown as a guess, and remembered once confirmed", async ({ page }) => {
  const [hall, yard] = [HALL, YARD].map((rows) => rows.map((row) => row.replace("*", " ")));
  const numbers = (rows) => JSON.stringify(rows.map((row) => [...row].map((symbol) => " #.$*@".indexOf(symbol))));
  const choose = (text) => page.getByTestId("file-input").setInputFiles({ name: "maps.js", mimeType: "text/javascript", buffer: Buffer.from(text) });
  await page.goto("");
  await choose(`a = ${numbers(hall)};\nb = ${numbers(yard)};`);
  await expectReading(page, hall.join("\n"));
  await expect(page.getByTestId("verdict")).toContainText("a guess");
  await expectAccessible(page);
  await press(page, "Swap boxes and goals");
  await page.getByTestId("open-reading").click();
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", swapped(hall));

  await page.reload();
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", swapped(hall));
  await choose(numbers(yard));
  await expectReading(page, swapped(yard));
  await expect(page.getByTestId("verdict")).toContainText("confirmed before");
  await press(page, "Forget symbols");
  await expectReading(page, yard.join("\n"));

  await choose("@-$-.\n--#--\n-----");
  await expect(page.getByTestId("verdict")).toContainText("no outer wall");
  await page.getByTestId("open-reading").click();
  await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", "#######\n#@ $ .#\n#  #  #\n#     #\n#######");
  await choose("XXXXXX\nXpp..X\nXXXXXX");
  await expect(page.getByTestId("error")).toContainText("other symbols");
});

test("each pasted picture has a name of its own, which can be changed", async ({ page }) => {
  await page.goto("");
  for (const rows of [HALL, YARD]) {
    await give(page, rows);
    await page.getByTestId("open-reading").click();
    await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", rows.join("\n"));
  }
  await press(page, "Manage");
  const name = page.getByTestId("collection-name");
  await expect(name).toHaveValue("Picture: screen (2)");
  await name.fill("Yard");
  await name.press("Enter");
  await page.reload();
  await expect(page.getByLabel("Collection").locator("option:checked")).toHaveText("Yard");
});

test("Firefox reads a picture while it resists fingerprinting", async ({ page, host }) => {
  test.skip(!process.env.FIREFOX, "Firefox is not installed");
  const extraPrefsFirefox = { "privacy.resistFingerprinting": true };
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, extraPrefsFirefox });
  try {
    const tab = await firefox.newPage();
    await tab.goto(host.url);
    await tab.waitForSelector("[data-testid=board]");
    const shown = () => tab.evaluate(() => {
      const find = (id) => document.querySelector(`.readout [data-testid=${id}]`);
      return find("reading")?.dataset.xsb ?? find("error")?.textContent ?? "";
    });
    for (const [type, rows, outcome = rows.join("\n")] of [["image/png", HALL], ["image/jpeg", YARD], ["image/webp", HALL, "fingerprinting"]]) {
      const path = test.info().outputPath(type.replace("/", "."));
      await writeFile(path, Buffer.from(await draw(page, rows, { type })));
      await (await tab.$("[data-testid=file-input]")).uploadFile(path);
      await expect.poll(shown).toContain(outcome);
    }
  } finally {
    await firefox.close();
  }
});

test("a picture that gives no level says why", async ({ page }) => {
  await page.goto("");
  await give(page, []);
  await expect(page.getByTestId("error")).toContainText("No board");
  await expect(page.getByRole("button", { name: "Place the corners" })).toBeEnabled();
  const choose = (name, mimeType, text) => page.getByTestId("file-input").setInputFiles({ name, mimeType, buffer: Buffer.from(text) });
  await choose("cut.png", "image/png", "\x89PNG");
  await expect(page.getByTestId("error")).toContainText("cannot open the picture");
  await choose("huge.svg", "image/svg+xml", '<svg xmlns="http://www.w3.org/2000/svg" width="8000" height="5001"/>');
  await expect(page.getByTestId("error")).toContainText("40 megapixels");
});

test("the recogniser is fetched when first needed, and again if that fails", async ({ page, host }) => {
  host.read = async (path) => (path.includes("js/picture") ? null : readDist(path));
  await page.goto("");
  await give(page, HALL);
  await expect(page.getByTestId("error")).toContainText("could not be read");
  host.read = readDist;
  await press(page, "Try again");
  await expectReading(page, HALL.join("\n"));
});

test("Edit level can start from the position on show", async ({ page }) => {
  await page.goto(levelLink(["#######", "#@ $ .#", "#######"]));
  const board = page.getByTestId("board");
  await board.focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await press(page, "Edit from this position");
  await expect(page).toHaveURL(/#\/edit/);
  await expect(board).toHaveAttribute("data-xsb", "#######\n#  @$.#\n#######");
});
