import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, levelLink, test } from "./harness.js";
import { readDist } from "./host.js";
import { chooseOptions, expectGame, expectOptions, play, untilKept } from "./library.js";

const LEVEL = levelLink(["######", "#@$ .#", "######"]);
const FIRST_VISIT_BYTES = 1_600_000;

async function solve(page) {
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("status")).toHaveAttribute("data-status", "solved");
}

const release = (page) => page.locator("html").getAttribute("data-release");
const untilCached = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

const hasReader = (page) =>
  page.evaluate(async () => Boolean(await caches.match(`${document.documentElement.dataset.release}/js/picture_bg.wasm`)));

const never = () => new Promise(() => {});

/** A reader of a second build, whose modules differ from those in dist/. */
function otherBuild(folder) {
  const target = process.env.CARGO_TARGET_DIR ?? "target";
  const modules = ["site", "debug"].map((profile) => `${target}/wasm32-unknown-unknown/${profile}`);
  const built = modules.find((path) => existsSync(`${path}/page.wasm`));
  const flags = [...(built.endsWith("site") ? ["--quick"] : []), `--into=${folder}`];
  execFileSync(`${target}/debug/site`, ["assemble", built, `${target}/site-tables`, ...flags]);
  return (path) => readFile(join(folder, path)).catch(() => null);
}

/** A reader of dist/ under the name of another release. */
const renamed = (old, next) => async (path) => {
  if (path.startsWith(old)) return null;
  if (path.startsWith(next)) return readDist(path.replace(next, old));
  return Buffer.from(String(await readDist(path)).replaceAll(old, next));
};

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the first visit is small", async ({ page, host }) => {
    host.compresses = true;
    await page.goto("");
    await untilCached(page);
    await solve(page);
    const sent = host.sent.filter(({ path }) => !path.includes("/tables/") && !/\/js\/(picture|design)/.test(path));
    const total = sent.reduce((sum, { bytes }) => sum + bytes, 0);
    console.log(`The first visit took ${total} bytes.`);
    expect(total).toBeLessThanOrEqual(FIRST_VISIT_BYTES);
  });

  test("the site works offline after the first visit, the picture reader too", async ({ page, host }) => {
    host.cacheControl = "no-store";
    await page.goto("");
    await untilCached(page);
    const buffer = await page.getByTestId("board").screenshot();
    await expect.poll(() => hasReader(page)).toBe(true);
    host.close();
    await page.goto(`index.html${LEVEL}`);
    await solve(page);
    await expect(page.getByTestId("warning")).toHaveCount(0);
    await page.getByTestId("picture-input").setInputFiles({ name: "board.png", mimeType: "image/png", buffer });
    await expect(page.getByTestId("reading")).toHaveAttribute("data-xsb", /#/);
  });

  test("across an update an open tab keeps its build, a new tab gets the new one, and both share their work", async ({ page, host, context }, info) => {
    // SOKOSCOPE_EARLIER names the dist/ of an earlier release to start from.
    const earlier = process.env.SOKOSCOPE_EARLIER;
    host.read = earlier ? (path) => readFile(join(earlier, path)).catch(() => null) : otherBuild(info.outputPath("dist"));
    host.cacheControl = "no-store";
    await page.goto(LEVEL);
    await untilCached(page);
    const old = await release(page);
    await play(page, "RR");
    await expect(page.getByTestId("caption")).toContainText("Solved");

    host.read = readDist;
    const tab = await context.newPage();
    await expect(async () => {
      await tab.goto("about:blank");
      await tab.goto(LEVEL);
      expect(await release(tab)).not.toBe(old);
    }).toPass();
    const next = await release(tab);
    await expect(tab.getByTestId("game")).toContainText("2 moves");
    await tab.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect
      .poll(() => tab.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)))
      .toBe(true);

    host.close();
    for (const [open, name] of [[page, old], [tab, next]]) {
      await solve(open);
      expect(await release(open)).toBe(name);
      await expect(open.getByTestId("warning")).toHaveCount(0);
    }
  });

  for (const [kind, path] of Object.entries({ login: "login", "renamed folder": "../renamed/" })) {
    test(`a returning visitor follows a redirect to a ${kind}, and can come back`, async ({ page, host, context }) => {
      await page.goto("");
      await untilCached(page);
      const target = new URL(path, host.url);
      host.intercept = (_, response) =>
        response.req.url === target.pathname
          ? response.writeHead(200, { "Content-Type": "text/html" }).end("<h1>Elsewhere</h1>")
          : response.writeHead(302, { Location: target.href }).end();
      const tab = await context.newPage();
      await tab.goto("");
      await expect(tab.locator("h1")).toHaveText("Elsewhere");
      host.intercept = () => false;
      await tab.goto(LEVEL);
      await solve(tab);
    });
  }

  test("a site whose folder redirects to index.html works, also offline", async ({ page, host }) => {
    host.intercept = (_, response) =>
      response.req.url.endsWith("/") && response.writeHead(301, { Location: "index.html" }).end();
    await page.goto("");
    await untilCached(page);
    await page.goto("");
    await expect(page.getByTestId("board")).toBeVisible();
    host.close();
    await page.reload();
    await solve(page);
  });

  for (const [trouble, [file, answer]] of Object.entries({
    "are missing": [".", () => null],
    "do not all arrive": ["worker_bg.wasm", never],
    "lack the picture reader": ["picture_bg.wasm", () => null],
  })) {
    test(`a new page whose files ${trouble} gives way to the release that is whole`, async ({ page, host }) => {
      await page.goto(LEVEL);
      await untilCached(page);
      await play(page, "R");
      await untilKept(page);
      const old = await release(page);
      const read = renamed(old, "app-next");
      host.read = (path) => (path.startsWith("app-next") && path.includes(file) ? answer() : read(path));
      await page.reload();
      await expectGame(page, "R");
      await solve(page);
      expect(await release(page)).toBe(old);
    });
  }
});

test("a first visit whose files do not arrive says so", async ({ page, host }) => {
  host.read = async (path) => (path.endsWith(".wasm") ? null : readDist(path));
  await page.goto("");
  await expect(page.locator("#loading")).toContainText("could not start");
});

test("a pattern file that hangs holds up no search, and is used once it comes", async ({ page, host }) => {
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  host.read = async (path) => (path.endsWith("patterns.bin") ? arrival.then(() => readDist(path)) : readDist(path));
  await page.goto(LEVEL);
  await chooseOptions(page, { "Time limit": "1 s" });
  await solve(page);
  await expect(page.getByTestId("warning")).toContainText("has not arrived");
  arrive();
  await expect(page.getByTestId("warning")).toHaveCount(0);
});

for (const [device, [gigabytes, isPhone, limit]] of Object.entries({
  "an iPhone": [undefined, true, "256 MB"],
  "a small laptop": [4, false, "512 MB"],
  "a desktop": [16, false, "1024 MB"],
})) {
  test.describe(device, () => {
    test.use({ hasTouch: isPhone, isMobile: isPhone });

    test("has a memory limit that suits it", async ({ page }) => {
      await page.addInitScript((value) => Object.defineProperty(navigator, "deviceMemory", { value }), gigabytes);
      await page.goto("");
      await chooseOptions(page, { "Time limit": "3 s" });
      await expectOptions(page, { "Memory limit": limit });
    });
  });
}

const DAMAGE = {
  missing: () => null,
  "cut short": (file) => file.subarray(0, file.length / 2),
  damaged: (file) => file.map((byte, at) => (at === file.length >> 1 ? ~byte : byte)),
};
for (const [name, damage] of Object.entries(DAMAGE)) {
  test(`a pattern file that is ${name} is reported and done without`, async ({ page, host }) => {
    host.read = async (path) => (path.endsWith("patterns.bin") ? damage(await readDist(path)) : readDist(path));
    await page.goto(LEVEL);
    await solve(page);
    await expect(page.getByTestId("warning")).toContainText("pattern");
  });
}

test("a crashed worker is reported and replaced", async ({ page }) => {
  const room = ["#@          #", "# $ $ $ $ $ #", "#           #", "#     ..... #"];
  await page.goto(levelLink(["#".repeat(13), ...room, "#".repeat(13)]));
  await chooseOptions(page, { Search: "Classic (breadth-first)" });
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("stat-expanded")).not.toHaveAttribute("data-value", "0");
  await page.getByTestId("pause").click();
  for (const worker of page.workers()) {
    await worker.evaluate(() => void setTimeout(() => reportError(new Error("out of memory"))));
  }
  await expect(page.getByTestId("error")).toContainText("crashed");
  await expect(page.getByTestId("status")).toHaveAttribute("data-status", "stopped");

  await chooseOptions(page, { Search: "Fastest" });
  await solve(page);
  await expect(page.getByTestId("error")).toHaveCount(0);
});

test("a worker that cannot load is reported, and tried again", async ({ page, host }) => {
  host.read = async (path) => (path.endsWith("worker_bg.wasm") ? null : readDist(path));
  await page.goto(LEVEL);
  await expect(page.getByTestId("error")).toContainText("could not start");
  host.read = readDist;
  await solve(page);
});
