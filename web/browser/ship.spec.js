import { expect, levelLink, test } from "./harness.js";
import { readDist } from "./host.js";

const LEVEL = levelLink(["######", "#@$ .#", "######"]);
const FIRST_VISIT_BYTES = 1_200_000;

async function solve(page) {
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("status")).toHaveAttribute("data-status", "solved");
}

const release = (page) => page.locator("html").getAttribute("data-release");
const untilCached = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the first visit is small", async ({ page, host }) => {
    host.compresses = true;
    await page.goto("");
    await untilCached(page);
    await solve(page);
    const sent = host.sent.filter(({ path }) => !path.includes("/tables/"));
    const total = sent.reduce((sum, { bytes }) => sum + bytes, 0);
    console.log(`The first visit took ${total} bytes.`);
    expect(total).toBeLessThanOrEqual(FIRST_VISIT_BYTES);
  });

  test("the site works offline after the first visit", async ({ page, host }) => {
    host.cacheControl = "no-store";
    await page.goto("");
    await untilCached(page);
    host.close();
    await page.goto(`index.html${LEVEL}`);
    await solve(page);
    await expect(page.getByTestId("warning")).toHaveCount(0);
  });

  test("an open tab keeps its release, and a new tab gets the new one whole", async ({ page, host, context }) => {
    host.cacheControl = "no-store";
    await page.goto(LEVEL);
    await untilCached(page);
    const [old, next] = [await release(page), "app-next"];
    host.read = async (path) => {
      if (path.startsWith(old)) return null;
      if (path.startsWith(next)) return readDist(path.replace(next, old));
      return Buffer.from(String(await readDist(path)).replaceAll(old, next));
    };

    const tab = await context.newPage();
    const requested = [];
    tab.on("request", (request) => requested.push(request.url()));
    await tab.goto(LEVEL);
    await solve(tab);
    expect(await release(tab)).toBe(next);
    expect(requested.filter((url) => url.includes(old))).toEqual([]);

    await tab.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect
      .poll(() => tab.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)))
      .toBe(true);
    host.close();
    await solve(page);
    expect(await release(page)).toBe(old);
  });
});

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
  await page.getByText("Options", { exact: true }).click();
  await page.getByLabel("Search", { exact: true }).selectOption("Classic (breadth-first)");
  await page.getByTestId("solve").click();
  await expect(page.getByTestId("stat-expanded")).not.toHaveAttribute("data-value", "0");
  await page.getByTestId("pause").click();
  for (const worker of page.workers()) {
    await worker.evaluate(() => void setTimeout(() => reportError(new Error("out of memory"))));
  }
  await expect(page.getByTestId("error")).toContainText("crashed");
  await expect(page.getByTestId("status")).toHaveAttribute("data-status", "stopped");

  await page.getByLabel("Search", { exact: true }).selectOption("Fastest");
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
