// Fetches, unpacks and starts one of the site's WebAssembly modules.

/** @param {string} file */
const beside = (file) => new URL(file, import.meta.url).href;

async function unpacker() {
  const { default: start, unpack } = await import(beside("unpack.js"));
  await start();
  return unpack;
}

/** @param {string} file */
async function download(file) {
  const response = await fetch(beside(file));
  if (!response.ok) throw new Error(`${file}: HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {"page" | "worker"} name */
export async function load(name) {
  const file = `${name}_bg.wasm.lzma`;
  const [bindings, unpack, packed] = await Promise.all([
    import(beside(`${name}.js`)),
    unpacker(),
    download(file),
  ]);
  const module = unpack(packed);
  if (!module) throw new Error(`${file} is damaged`);
  await bindings.default({ module_or_path: module });
}
