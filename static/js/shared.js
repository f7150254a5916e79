// Opens what another app has shared with this one. The service worker has put it in a cache.

const CHOOSER = "[data-testid=file-input]";
const POLL_MS = 50;

export async function openShared() {
  const name = new URL("share", location.href).href;
  if (!(await caches.has(name))) return;
  const form = await (await caches.match(name, { cacheName: name }))?.formData();
  const chosen = new DataTransfer();
  for (const file of form?.getAll("files") ?? []) if (file instanceof File && file.size > 0) chosen.items.add(file);
  // A picture often comes with a caption, which is no level.
  const text = form?.get("text");
  if (text && chosen.files.length === 0) chosen.items.add(new File([text], "Shared text"));

  while (!document.querySelector(CHOOSER)) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  // Of several tabs, the one that deletes it opens it.
  if (!(await caches.delete(name))) return;
  const chooser = /** @type {HTMLInputElement} */ (document.querySelector(CHOOSER));
  chooser.files = chosen.files;
  chooser.dispatchEvent(new Event("change", { bubbles: true }));
}
