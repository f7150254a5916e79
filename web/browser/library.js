// Working the level list as a user does.

import { readFile } from "node:fs/promises";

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
