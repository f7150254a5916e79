import { readFileSync } from "node:fs";
import { expect, test } from "./harness.js";
import { openFile, rows, saved, stored } from "./library.js";

// As the first release wrote it. Never change it: add a file for each new version.
const BACKUP_1 = readFileSync(new URL("fixtures/backup-1.json", import.meta.url), "utf8");
const RECORDS_1 = JSON.parse(BACKUP_1).records;
const HALL = "#######\n#@ $ .#\n#######";

const collections = (page) => page.getByLabel("Collection", { exact: true });
const manage = (page) => page.getByRole("button", { name: "Manage" }).click();

async function restore(page, text) {
  await manage(page);
  await openFile(page, "backup.json", text, "restore-input");
}

async function expectOldWork(page) {
  await expect(page.locator("html")).toHaveClass("dark");
  await expect(rows(page)).toHaveText([/Short/, /Long/]);
  await expect(rows(page).last().getByLabel("Solved")).toBeVisible();
  await page.getByRole("link", { name: "Edit", exact: true }).click();
  await expect(page.getByLabel("Title")).toHaveValue("Old draft");
}

test("a database of version 1 opens", async ({ page }) => {
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("blank");
  await page.evaluate(async (records) => {
    const request = indexedDB.open("sokoscope", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("records");
      for (const [key, value] of Object.entries(records)) store.put(value, key);
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  }, { ...RECORDS_1, "setting/speed": "{damaged" });
  await page.goto("");
  await expect(page.getByLabel("Goal", { exact: true }).locator(":checked")).toHaveText(/pushes/i);
  await expectOldWork(page);
});

test("a backup of version 1 is restored whole, and a damaged one harms nothing", async ({ page }) => {
  await page.goto("");
  const wrong = JSON.stringify({ ...JSON.parse(BACKUP_1), records: { [`solution/${HALL}`]: "l\nl" } });
  for (const [text, cause] of [
    [BACKUP_1.slice(0, 200), "not a Sokoscope backup"],
    ["[".repeat(100_000), "not a Sokoscope backup"],
    ['{"format":"sokoscope-backup","version":1,"records":{"a":1}}', "not a Sokoscope backup"],
    ['{"format":"sokoscope-backup","version":2,"records":[]}', "later release"],
    [wrong, "1 damaged item"],
  ]) {
    await restore(page, text);
    await expect(page.getByTestId("error")).toContainText(cause);
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
  expect(await stored(page)).toEqual({});

  await restore(page, BACKUP_1);
  await expect(page.locator("html")).toHaveClass("dark");
  await manage(page);
  expect(JSON.parse(await saved(page, "Back up"))).toEqual(JSON.parse(BACKUP_1));
  await page.reload();
  await expectOldWork(page);
});

test("two tabs keep each other's work, and the better solution", async ({ page, context }) => {
  const other = await context.newPage();
  // This tab never hears of the first one's writes.
  await other.addInitScript(() => delete globalThis.BroadcastChannel);
  for (const tab of [page, other]) await tab.goto("");
  await expect(collections(other)).toBeVisible();
  await page.getByRole("button", { name: /^Theme/ }).click();
  await openFile(page, "first.sok", `${HALL}\n\nrRR`);
  await expect(rows(page)).toHaveCount(1);
  await stored(page);
  await openFile(other, "second.sok", `${HALL}\n\nrlrRR`);
  await expect(rows(other)).toHaveCount(1);
  expect(await stored(other)).toMatchObject({ [`solution/${HALL}`]: "rRR\nrRR", "setting/theme": '"Light"' });

  await other.reload();
  await expect(collections(other)).toContainText("first.soksecond.sok");
  const third = await context.newPage();
  await third.goto("");
  await openFile(third, "third.sok", HALL);
  await expect(collections(page)).toContainText("third.sok");

  page.on("dialog", (dialog) => dialog.accept());
  await manage(page);
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(collections(third)).not.toContainText("first.sok");
});

for (const [trouble, sabotage] of Object.entries({
  "does not allow storage": () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  },
  "Storage is full": () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      const request = put.apply(this, values);
      request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
  },
})) {
  test(`the app says "${trouble}" and goes on`, async ({ page }) => {
    await page.addInitScript(sabotage);
    await page.goto("");
    await openFile(page, "hall.xsb", HALL);
    await expect(page.getByTestId("warning")).toContainText(trouble);
    await collections(page).selectOption("Sasquatch");
    await expect(page.getByText("50 levels by")).toBeVisible();
    await collections(page).selectOption("hall.xsb");
    await expect(page.getByTestId("board")).toHaveAttribute("data-xsb", HALL);
    await manage(page);
    expect(Object.values(JSON.parse(await saved(page, "Back up")).records)).toContain(HALL);
  });
}
