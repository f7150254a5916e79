// Working the level list, the board and the backups as a user does.

import { readFile } from "node:fs/promises";
import { expect } from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */

/**
 * Chooses a file with this name and content.
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} content
 */
export function openFile(page, name, content, testid = "file-input") {
  const buffer = Buffer.from(content);
  return page.getByTestId(testid).setInputFiles({ name, mimeType: "text/plain", buffer });
}

/**
 * The rows of the level list that are drawn.
 * @param {Page} page
 */
export const rows = (page) => page.getByRole("listbox", { name: "Levels" }).getByRole("option");

/**
 * Presses a button and returns the file that it saves.
 * @param {Page} page
 * @param {string} button
 */
export async function saved(page, button) {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).click();
  return readFile(await (await started).path());
}

/**
 * The database's records, once every write so far has ended.
 * @param {Page} page
 * @returns {Promise<Record<string, string>>}
 */
export function stored(page) {
  return page.evaluate(async () => {
    /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("sokoscope"));
    const store = database.transaction("records").objectStore("records");
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    database.close();
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
  });
}

/** @param {Page} page */
export const collections = (page) => page.getByLabel("Collection", { exact: true });

/** The menu that holds each button that is in one. */
const MENUS = new Map([
  ...["Manage", "Solve all", "Optimise all"].map((name) => /** @type {const} */ ([name, "collection-menu"])),
  ...["Paste moves", "Edit this level", "Edit from this position"].map((name) => /** @type {const} */ ([name, "level-menu"])),
]);

/**
 * Presses the button with this name.
 * @param {Page} page
 * @param {string} name
 */
export async function press(page, name) {
  const menu = MENUS.get(name);
  if (menu) await page.getByTestId(menu).click();
  await page.getByRole("button", { name, exact: true }).click();
}

/**
 * Follows the link with this name.
 * @param {Page} page
 * @param {string} name
 */
export const visit = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** @type {Record<string, string>} */
export const KEYS = { l: "ArrowLeft", r: "ArrowRight", u: "ArrowUp", d: "ArrowDown" };

/**
 * @param {Page} page
 * @param {string} lurd
 */
export async function play(page, lurd) {
  await page.locator("[data-testid=board][tabindex]").focus();
  for (const letter of lurd) await page.keyboard.press(KEYS[letter.toLowerCase()]);
}

/**
 * Fails unless the game on the board is this line, at this step.
 * @param {Page} page
 * @param {string} lurd
 */
export async function expectGame(page, lurd, step = lurd.length) {
  await expect(page.getByTestId("solution")).toHaveAttribute("data-lurd", lurd);
  await expect(page.getByTestId("moves")).toHaveAttribute("data-value", String(step));
}

/**
 * Waits until the page says that everything is kept.
 * @param {Page} page
 */
export const untilKept = (page) => expect(page.getByTestId("kept")).toHaveAttribute("data-state", "kept");

/**
 * @param {Page} page
 * @param {"trips" | "review" | "games"} name
 */
export const openTab = (page, name) => page.getByTestId(`tab-${name}`).click();

/**
 * @param {Page} page
 * @param {string} lurd
 */
export async function pasteMoves(page, lurd) {
  await press(page, "Paste moves");
  await page.getByTestId("moves-input").fill(lurd);
  await page.getByTestId("load-moves").click();
}

/**
 * In Options, chooses an entry in each menu, and sets each switch, that `choices` names.
 * @param {Page} page
 * @param {Record<string, string | boolean>} choices
 */
export async function chooseOptions(page, choices) {
  await page.getByTestId("options").click();
  for (const [name, label] of Object.entries(choices)) {
    const field = page.getByLabel(name, { exact: true });
    await (typeof label === "string" ? field.selectOption({ label }) : field.setChecked(label));
  }
  await press(page, "Close");
}

/**
 * Fails unless these menus of Options have these entries chosen.
 * @param {Page} page
 * @param {Record<string, string>} choices
 */
export async function expectOptions(page, choices) {
  await page.getByTestId("options").click();
  for (const [name, label] of Object.entries(choices)) {
    await expect(page.getByLabel(name, { exact: true }).locator(":checked")).toHaveText(label);
  }
  await press(page, "Close");
}

/** @param {Page} page */
export async function backUp(page) {
  await press(page, "Manage");
  return String(await saved(page, "Back up"));
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function restore(page, text) {
  await press(page, "Manage");
  await openFile(page, "backup.json", text, "restore-input");
}

/**
 * An init script. It lets a test set `storage.fails` to abort every write, `storage.unreadable` to
 * refuse every transaction and `storage.hangs` to hold up every write, and call `storage.close()`.
 */
export function unreliableStorage() {
  /** @type {Set<IDBDatabase>} */
  const connections = new Set();
  const close = () => connections.forEach((connection) => connection.close());
  const storage = { fails: false, unreadable: false, hangs: false, close };
  Object.assign(globalThis, { storage });
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (/** @type {string} */ names, /** @type {IDBTransactionMode=} */ mode) {
    connections.add(this);
    if (storage.unreadable) throw new DOMException("Connection lost", "UnknownError");
    const begun = transaction.call(this, names, mode);
    const hold = () => {
      if (storage.hangs) begun.objectStore("records").get("").onsuccess = hold;
    };
    if (mode === "readwrite") hold();
    if (mode === "readwrite" && storage.fails) begun.objectStore("records").get("").onsuccess = () => begun.abort();
    return begun;
  };
}
