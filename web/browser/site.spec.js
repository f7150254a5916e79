// The site around the app: its first screen, its static pages, installation and translation.

import { expect, expectAccessible, expectFitsPhone, levelLink, test } from "./harness.js";
import { readDist } from "./host.js";
import { SMALL } from "./levels.js";
import { expectGame, play, visit } from "./library.js";

const MOST_CONTROLS = 20;

test("a first visitor meets few controls", async ({ page }) => {
  await page.goto("");
  await expect(page.getByTestId("par-move")).toBeVisible();
  for (const width of [1360, 375]) {
    await page.setViewportSize({ width, height: 820 });
    const controls = await page
      .locator("a[href], button, input, select, textarea, summary, [tabindex='0']:not([role=listbox])")
      .evaluateAll((all) => all.filter((control) => control.checkVisibility()).length);
    expect(controls).toBeLessThanOrEqual(MOST_CONTROLS);
  }
});

test.describe("with motion", () => {
  test.use({ contextOptions: { reducedMotion: "no-preference" } });

  test("three presses lead from a screenshot to a playing solution", async ({ page }) => {
    await page.goto(levelLink(["########", "#  .   #", "# $#   #", "#   $. #", "#@     #", "########"]));
    const buffer = await page.getByTestId("board").screenshot();
    await page.goto(levelLink(SMALL));
    await page.getByTestId("add").click();
    const choosing = page.waitForEvent("filechooser");
    await page.getByLabel("Screenshot").click();
    await (await choosing).setFiles({ name: "level.png", mimeType: "image/png", buffer });
    await page.getByTestId("picture-solve").click();
    await expect(page.getByTestId("caption")).toContainText("Trip 2 of");
  });
});

test("the page about Sokoscope leads to the licences, and to a manual whose links all hold", async ({ page, host }) => {
  await page.goto("");
  await visit(page, "About Sokoscope");
  await expect(page.locator("main img")).toHaveJSProperty("naturalWidth", 1360);
  await expect(page.locator("meta[property='og:image']")).toHaveAttribute("content", /solve\.png$/);
  await expectAccessible(page);
  await expectFitsPhone(page);

  const [links, broken] = [new Set([page.url()]), []];
  for (const link of links) {
    const [path, anchor] = link.slice(host.url.length).split("#");
    const text = String((await readDist(path || "index.html")) ?? "");
    if (!text || (anchor && path && !text.includes(`id="${anchor}"`))) broken.push(link);
    if (!path.endsWith(".html")) continue;
    for (const [, href] of text.matchAll(/<(?:a|img)\b[^>]* (?:href|src)="([^"]*)"/g)) {
      if (!href.includes("://")) links.add(new URL(href, link).href);
    }
  }
  expect(broken).toEqual([]);
  for (const file of ["LICENSE.txt", "THIRD-PARTY.txt", "source.tar.gz", "docs/app.html"]) expect(links).toContain(host.url + file);
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the manifest has its icons, and what is shared to the app opens once", async ({ page }) => {
    const manifest = JSON.parse(await readDist("manifest.webmanifest"));
    for (const { src, sizes } of manifest.icons) expect(`${(await readDist(src)).readUInt32BE(16)}x`).toBe(/\d+x/.exec(sizes)[0]);
    await page.goto("");
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
    await page.evaluate(
      ([{ action, method, enctype, params }, level]) => {
        const files = new DataTransfer();
        files.items.add(new File([level], "gift.xsb"));
        const form = Object.assign(document.createElement("form"), { action, method, enctype });
        form.append(Object.assign(document.createElement("input"), { type: "file", name: params.files[0].name, files: files.files }));
        document.body.appendChild(form).submit();
      },
      [manifest.share_target, SMALL.join("\n")],
    );
    await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", SMALL.join("\n"));
    expect((await page.evaluate(() => caches.keys())).filter((name) => name.endsWith("share"))).toEqual([]);
  });
});

test("the page works under a translator that replaces its text nodes, and boards and moves stay as they are", async ({ page }) => {
  await page.goto(levelLink(SMALL));
  await page.getByTestId("solve").waitFor();
  // As in a browser, the translator is in a world of its own, and goes on as the page changes.
  const session = await page.context().newCDPSession(page);
  const { frameTree } = await session.send("Page.getFrameTree");
  const world = await session.send("Page.createIsolatedWorld", { frameId: frameTree.frame.id });
  const translate = () => {
    const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter(({ data, parentElement }) => data.trim() && !parentElement.closest("font, svg, select, textarea, [translate=no]"))) {
      text.before(Object.assign(document.createElement("font"), { textContent: `«${text.data}»` }));
      text.remove();
    }
  };
  await session.send("Runtime.evaluate", { expression: `setInterval(${translate}, 10)`, contextId: world.executionContextId });
  const caption = page.getByTestId("caption");
  await expect(caption).toContainText("«Push every box onto a goal.»");

  await play(page, "udrR");
  await expect(page.getByTestId("moves")).toHaveText("«Moves »«4»");
  await page.getByTestId("step-back").click();
  await expect(page.getByTestId("moves")).toHaveText("«Moves »«3»« / 4»");
  await page.getByTestId("solve").click();
  await expectGame(page, "udrRR", 3);
  await expect(caption).toContainText("«Trip 1 of 1:»");
  await expect(page.getByTestId("solution")).toHaveText("udrRR");
  await expect(page.getByTestId("board").locator("font")).toHaveCount(0);
  for (const name of ["Learn", "Lab", "Edit", "Tiles", "Solve"]) {
    await visit(page, `«${name}»`);
    await expect(page.locator(`[data-page=${name.toLowerCase()}] main font`).first()).toBeAttached();
  }
});
