import { readFileSync } from "node:fs";
import { expect, test } from "./harness.js";
import {
  backUp, chooseOptions, collections, expectGame, expectOptions, openFile, openTab, play, press, restore, rows,
  stored, unreliableStorage, untilKept, visit,
} from "./library.js";

// Backups of each version of the format. Never change one: add a file for each new version.
const fixture = (name) => readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), "utf8");
const [BACKUP_1, RELEASE_1, RELEASE_2, RULES_2, RELEASE_3, KINDS_3] =
  ["backup-1", "release-1", "release-2", "release-2-rules", "release-3", "release-3-kinds"].map(fixture);
const HALL = "#######\n#@ $ .#\n#######";

const chosen = (page, name) => page.getByLabel(name, { exact: true }).locator(":checked");
/** Par is worked out for any level that is on show. */
const withoutPar = (records) => Object.fromEntries(Object.entries(records).filter(([key]) => !key.startsWith("par/")));
const setStorage = (page, state) => page.evaluate((state) => void Object.assign(globalThis.storage, state), state);

/** Loads the site on a database of these records. */
async function openDatabase(page, records) {
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("blank");
  await page.evaluate(async (records) => {
    const request = indexedDB.open("sokoscope", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("records");
      for (const [key, value] of Object.entries(records)) store.put(value, key);
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  }, records);
  await page.goto("");
}

async function expectOldWork(page) {
  await expect(page.locator("html")).toHaveClass("dark");
  await expectOptions(page, { "Solve for": "Fewest pushes", "Time limit": "10 s" });
  await expect(rows(page)).toHaveText([/Short/, /Long/]);
  await expect(rows(page).last().getByLabel("Solved")).toBeVisible();
  await openTab(page, "games");
  await page.getByText("Earlier solution").click();
  await expectGame(page, "RR", 0);
  await visit(page, "Edit");
  await page.getByLabel("My levels").selectOption("Old draft (7 × 4)");
  await expect(page.getByLabel(/^Text/)).toHaveValue("       \n ##### \n #.$@# \n ##### ");
}

for (const [name, backup] of Object.entries({ "backup-1": BACKUP_1, "release-1": RELEASE_1 })) {
  const { records } = JSON.parse(backup);

  test(`the database ${name} opens whole`, async ({ page }) => {
    await openDatabase(page, { ...records, "setting/speed": "{damaged" });
    await expectOldWork(page);
    expect(await stored(page)).toMatchObject(records);
  });

  test(`the backup ${name} is restored whole, and only once`, async ({ page }) => {
    await page.goto("");
    await chooseOptions(page, { "Solve for": "Fewest moves" });
    for (let times = 0; times < 2; times++) {
      await restore(page, backup);
      await expect(page.getByTestId("confirmation")).toHaveText(`Restored ${Object.keys(records).length} items.`);
      await page.reload();
    }
    const again = JSON.parse(await backUp(page));
    expect({ ...again, records: withoutPar(again.records) }).toEqual({ format: "sokoscope-backup", version: 3, records });
    await expectOldWork(page);
  });
}

test("the backup release-2 is restored whole", async ({ page }) => {
  await page.goto("");
  await restore(page, RELEASE_2);
  await expect(page.getByTestId("confirmation")).toContainText("Restored");
  expect(withoutPar(await stored(page))).toEqual(JSON.parse(RELEASE_2).records);
  await page.reload();
  await expect(page.locator(".title")).toContainText("HallAnn");
  await expect(page.getByTestId("game")).toHaveText([/The solver's solution/, /Nearly/]);
  await press(page, "Back to the earlier game");
  await expectGame(page, "rR", 1);
  await press(page, "Solve all");
  await expect(page.getByTestId("batch-again")).toBeVisible();
  await press(page, "Close");
  await collections(page).selectOption("From links");
  await expect(page.locator("h1")).toHaveText("Gift");
});

test("the database release-2-rules opens whole, and as a backup it replaces no rules", async ({ page }) => {
  const { records } = JSON.parse(RULES_2);
  const rules = page.getByLabel("Rules as text");
  await openDatabase(page, records);
  await press(page, "Optimise all");
  await page.getByLabel("Fewer", { exact: true }).selectOption("moves");
  await expect(page.getByTestId("batch-earlier")).toContainText("5 → 3 moves");
  await page.goto("#/lab/rules");
  await page.getByText("Rules as text").click();
  await expect(rules).toHaveValue(records["setting/lab-rules"]);
  await rules.fill("bb");
  await restore(page, RULES_2);
  await expect(page.getByTestId("confirmation")).toContainText("Restored");
  await page.reload();
  await expect(rules).toHaveValue("bb");
  await press(page, "Undo");
  await expect(rules).toHaveValue(records["setting/lab-rules"]);
  expect(await stored(page)).toMatchObject(records);
});

test("the backups release-2-rules and release-3 are restored whole, side by side", async ({ page }) => {
  await page.goto("");
  for (const backup of [RULES_2, RELEASE_3]) {
    await restore(page, backup);
    await expect(page.getByTestId("confirmation")).toContainText("Restored");
    await page.reload();
  }
  await expect(page.getByTestId("par-push")).toHaveAttribute("data-proved", "true");
  expect(await stored(page)).toMatchObject(JSON.parse(RELEASE_3).records);
  await page.goto("#/lab/rules");
  await expect(page.getByLabel("Rules as text")).toHaveValue("$b\n##");
  await page.getByLabel("Set of rules").selectOption("My rules (2 rules)");
  await expect(page.getByLabel("Rules as text")).toHaveValue(JSON.parse(RULES_2).records["setting/lab-rules"]);
});

for (const form of ["backup", "database"]) {
  test(`the ${form} release-3-kinds opens whole, with its sets, homework and puzzles`, async ({ page }) => {
    const { records } = JSON.parse(KINDS_3);
    if (form === "database") {
      await openDatabase(page, records);
    } else {
      await page.goto("");
      await restore(page, KINDS_3);
      await expect(page.getByTestId("confirmation")).toContainText("Restored");
      await expect(page.getByTestId("error")).toHaveCount(0);
    }
    // A backup holds no undo histories, and the place follows the page.
    const work = Object.entries(withoutPar(records)).filter(([key]) => !/^(history\/|setting\/place)/.test(key));
    await expect.poll(() => stored(page)).toMatchObject(Object.fromEntries(work));
    await expect(collections(page)).toContainText("three.sok");
    await expect(collections(page)).toContainText("Halls");
    await page.goto("#/learn/marks?title=Week%203&topics=dead_nodes&each=1&set=0a1b2c3d");
    await expect(page.getByRole("main")).toContainText("ann LEE");
  });
}

test("a damaged backup harms nothing", async ({ page }) => {
  await page.goto("");
  const wrong = JSON.stringify({ ...JSON.parse(BACKUP_1), records: { [`solution/${HALL}`]: "l\nl" } });
  for (const [text, cause] of [
    [BACKUP_1.slice(0, 200), "not a Sokoscope backup"],
    ["[".repeat(100_000), "not a Sokoscope backup"],
    ['{"format":"sokoscope-backup","version":1,"records":{"a":1}}', "not a Sokoscope backup"],
    ['{"format":"sokoscope-backup","version":4,"records":[]}', "later release"],
    [wrong, "1 damaged item"],
  ]) {
    await restore(page, text);
    await expect(page.getByTestId("error")).toContainText(cause);
    await press(page, "Dismiss");
  }
  expect(withoutPar(await stored(page))).toEqual({});
});

test("Restore says that it is done only once it is, and a second try saves everything", async ({ page }) => {
  await page.addInitScript(unreliableStorage);
  await page.goto("");
  await untilKept(page);
  await setStorage(page, { fails: true });
  await restore(page, RELEASE_1);
  await expect(page.getByTestId("error")).toContainText("could not be saved");
  await expect(page.getByTestId("kept")).toHaveAttribute("data-state", "failed");
  await expect(page.getByText("Restored")).toHaveCount(0);

  await setStorage(page, { fails: false, hangs: true });
  await restore(page, RELEASE_1);
  await expect(page.getByTestId("busy")).toHaveText("Restoring…");
  await expect(page.getByText("Restored")).toHaveCount(0);
  await setStorage(page, { hangs: false });
  await expect(page.getByTestId("confirmation")).toContainText("Restored");
  expect(withoutPar(await stored(page))).toEqual(JSON.parse(RELEASE_1).records);
  await expect(page.getByTestId("warning")).toHaveCount(0);
});

test("moves that the database has not yet taken survive a reload", async ({ page }) => {
  await page.addInitScript(unreliableStorage);
  await page.goto("");
  await untilKept(page);
  await setStorage(page, { hangs: true });
  await play(page, "dl");
  await expect(page.getByTestId("kept")).toHaveAttribute("data-state", "saving");
  await page.reload();
  await expectGame(page, "dl");
  await untilKept(page);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a closed connection is made again, and what cannot be read is reported", async ({ page }) => {
  await page.addInitScript(unreliableStorage);
  await page.goto("");
  await openFile(page, "hall.xsb", HALL);
  await expect(rows(page)).toHaveCount(1);
  await untilKept(page);
  await page.evaluate(() => globalThis.storage.close());
  expect(Object.values(JSON.parse(await backUp(page)).records)).toContain(HALL);
  await page.evaluate(() => globalThis.storage.close());
  await play(page, "r");
  await untilKept(page);

  await setStorage(page, { unreadable: true });
  await backUp(page);
  await expect(page.getByTestId("error")).toContainText(/backup lacks .*“hall.xsb”/);
  await expect(page.getByTestId("warning")).toContainText("cannot be read");
  await setStorage(page, { unreadable: false });
  await expect(page.getByTestId("warning")).toHaveCount(0);
});

test.describe("in Safari", () => {
  test.use({ userAgent: "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Safari/605.1.15" });

  test("lasting storage is asked for once there is work, and eviction is explained once", async ({ page }) => {
    await page.addInitScript(() => {
      globalThis.asked = 0;
      navigator.storage.persist = async () => !++globalThis.asked;
    });
    await page.goto("");
    await rows(page).nth(1).click();
    await untilKept(page);
    expect(await page.evaluate(() => globalThis.asked)).toBe(0);
    await play(page, "ul");
    await expect(page.getByTestId("warning")).toContainText("seven days");
    expect(await page.evaluate(() => globalThis.asked)).toBe(1);

    await page.reload();
    await play(page, "l");
    await untilKept(page);
    await expect(page.getByTestId("warning")).toHaveCount(0);
    await press(page, "Manage");
    await expect(page.getByRole("dialog")).toContainText("seven days");
  });
});

test("two tabs keep each other's settings, collections and games, and each its own level", async ({ page, context }) => {
  const deaf = await context.newPage();
  await deaf.addInitScript(() => delete globalThis.BroadcastChannel);
  for (const tab of [page, deaf]) await tab.goto("");
  await expect(collections(deaf)).toBeVisible();
  await chooseOptions(page, { "Time limit": "3 s" });
  await openFile(page, "first.sok", HALL);
  await expect(rows(page)).toHaveCount(1);
  await play(page, "rR");
  await untilKept(page);
  await chooseOptions(deaf, { "Solve for": "Fewest moves" });
  await openFile(deaf, "second.sok", `${HALL}\nTitle: Again`);
  await expect(rows(deaf)).toHaveCount(1);
  await play(deaf, "rlr");
  await untilKept(deaf);

  for (const [tab, name, lurd] of [[deaf, "second.sok", "rlr"], [page, "first.sok", "rR"]]) {
    await tab.reload();
    await expect(chosen(tab, "Collection")).toHaveText(name);
    await expectGame(tab, lurd);
    await expect(tab.getByTestId("game")).toHaveCount(2);
    await expectOptions(tab, { "Solve for": "Fewest moves", "Time limit": "3 s" });
  }
  const third = await context.newPage();
  await third.goto("");
  await expect(collections(third)).toContainText("first.soksecond.sok");
  await chooseOptions(third, { "Time limit": "30 s" });
  await expectOptions(page, { "Time limit": "30 s" });
  page.on("dialog", (dialog) => dialog.accept());
  await press(page, "Manage");
  await press(page, "Remove");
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
    expect(Object.values(JSON.parse(await backUp(page)).records)).toContain(HALL);
  });
}
