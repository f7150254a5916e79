// What `./dev package` generates: two files in Base64. As a script they need no fetch, no file
// system and no help from a bundler.

export const wasm: string;
export const patterns: string;
