import { expect, levelLink, test } from "./harness.js";
import { play, stored } from "./library.js";

const TRAP = ["######", "#.@$ #", "######"];

/** Shows `html` as a course page beside the site, and returns its frame. */
async function frame(page, host, html) {
  host.intercept = (path, response) =>
    path === "course" &&
    response.writeHead(200, { "Content-Type": "text/html" }).end(`<meta name="viewport" content="width=device-width">${html}`);
  await page.goto("course");
  return page.frameLocator("iframe");
}

async function embedCode(page) {
  await page.goto(levelLink(TRAP));
  await page.getByTestId("share").click();
  return page.getByTestId("share-embed").inputValue();
}

async function expectPlayable(embed) {
  await embed.getByTestId("board").press("ArrowRight");
  await expect(embed.getByTestId("deadlock")).toHaveAttribute("data-kind", "corner");
  await expect(embed.locator(".notice")).toHaveCount(0);
  expect((await embed.getByTestId("step-back").locator("use").boundingBox()).width).toBeGreaterThan(0);
}

test("an embed neither shows nor changes the visitor's work, and fits a phone", async ({ page, host }) => {
  const code = await embedCode(page);
  await page.keyboard.press("Escape");
  await play(page, "l");
  await expect(page.getByTestId("par")).toHaveAttribute("data-state", "known");
  await expect(page.getByTestId("kept")).toHaveAttribute("data-state", "kept");
  const before = await stored(page);
  await page.setViewportSize({ width: 320, height: 600 });
  const embed = await frame(page, host, code);
  await expectPlayable(embed);
  for (const root of [page.locator("html"), embed.locator("html")]) {
    expect(await root.evaluate((html) => html.scrollWidth - html.clientWidth)).toBe(0);
  }
  expect(await embed.locator("html").evaluate((html) => html.scrollHeight - html.clientHeight)).toBe(0);
  expect(await stored(page)).toEqual(before);
});

test("an embed needs no storage", async ({ page, host }) => {
  await page.addInitScript(() => delete globalThis.indexedDB);
  await expectPlayable(await frame(page, host, `<iframe src="./${levelLink(TRAP)}&embed=1" height="520"></iframe>`));
});

test.describe("in a sandbox", () => {
  // Blocking them takes a script that a sandbox refuses.
  test.use({ serviceWorkers: "allow" });

  test("an embed works if the host allows CORS, and else says why not", async ({ page, host }) => {
    host.cacheControl = "no-store";
    const code = `<iframe sandbox="allow-scripts" src="./${levelLink(TRAP)}&embed=1" width="560" height="520"></iframe>`;
    await expect((await frame(page, host, code)).locator("#loading")).toContainText("allow-same-origin");
    host.headers = { "Access-Control-Allow-Origin": "*" };
    await expectPlayable(await frame(page, host, code));
  });
});

test("an embed whose address is cut off shows no other level", async ({ page, host }) => {
  const [, source] = /src="(.*?)"/.exec(await embedCode(page));
  const cuts = ["#emb", "&amp;", "%7C"].map((end) => source.slice(0, source.indexOf(end) + end.length));
  for (const cut of [...cuts, `./${levelLink(TRAP).slice(0, 40)}`]) {
    const embed = await frame(page, host, `<iframe src="${cut}"></iframe>`);
    await expect(embed.getByTestId("error")).toContainText("cut off");
    await expect(embed.getByTestId("board")).toHaveCount(0);
  }
});
