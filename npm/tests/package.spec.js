// The tarball, installed in the folder SOKOSCOPE_CALLER, beside the command SOKOBAN.
// `.ci/install` sets both up.

import { spawnSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import webpack from "webpack";
import { expect, test } from "../../web/browser/harness.js";

const CALLER = process.env.SOKOSCOPE_CALLER;
const CORRIDOR = "#######\n#@ $ .#\n#######\nTitle: Corridor";
const ROOM = "4#|#-.#|#2-3#|#*@2-#|#2-$-#|#2-3#|4#";
const DEAD = "7#|#@-$-.#|#2-$-.#|#$3-.#|7#";
const INVALID = "5#|#-$.#|5#";
/** An open room in which any solution is found at once, and no proof ever ends. */
const YARD = "18#|#@15-#|#-7($-)-#|#16-#|#2-7($-)#|#16-#|#16-#|#-14.-#|#16-#|18#";
const ENDLESS = { goal: "moves", time: 600 };
const PROGRAM = `import { solve } from "sokoscope"; console.log((await solve(${JSON.stringify(CORRIDOR)})).solution)`;

const node = (...words) => spawnSync(process.execPath, words, { cwd: CALLER, encoding: "utf8" });
const installed = () =>
  import(pathToFileURL(createRequire(join(CALLER, "package.json")).resolve("sokoscope")).href);

/** What the command prints for the same call. */
function printed(name, input, options = {}) {
  const flags = Object.entries(options).flatMap(([key, value]) => (value === true ? [`--${key}`] : [`--${key}`, `${value}`]));
  const { stdout } = spawnSync(process.env.SOKOBAN, [name, ...(input ? ["-"] : []), "--json", ...flags], { input, encoding: "utf8" });
  return stdout.trim().split("\n").map(JSON.parse);
}

test("a Node program solves a level, and then ends by itself", () => {
  expect(node("--input-type=module", "--eval", PROGRAM)).toMatchObject({ status: 0, stdout: "rRR\n", stderr: "" });
});

test("the answers are the command's, and a TypeScript caller knows each field", async () => {
  const library = await installed();
  const text = [CORRIDOR, INVALID, ROOM].join("\n\n");
  const listings = await library.parse(text);
  expect(listings).toEqual(printed("list", text));
  const typed = [`${JSON.stringify(listings)} satisfies Listing[];`];

  for (const [name, input, options] of [
    ["solve", CORRIDOR, {}],
    ["solve", DEAD, {}],
    ["solve", text, { level: 2 }],
    ["solve", text, { level: 3, goal: "pushes-moves", memory: 64 }],
    ["solve", ROOM, { search: "astar", heuristic: "nearest", deadlocks: "corner,freeze", goal: "moves" }],
    ["solve", ROOM, { optimize: 600, prefer: "moves" }],
    ["solve", ROOM, { trips: true }],
    ["analyze", ROOM, {}],
    ["analyze", ROOM, { moves: "rlrrdL", time: 600 }],
    ["analyze", CORRIDOR, { moves: "r", plan: "rRR", memory: 64 }],
    ["analyze", INVALID, {}],
    ["rate", ROOM, {}],
    ["rate", DEAD, { time: 600 }],
    ["check", CORRIDOR, { moves: "3r" }],
    ["check", CORRIDOR, { moves: "l" }],
    ["check", ROOM, { moves: "rrdL", proof: true, time: 600 }],
    ["check", "7#|#2-.2-#|#-@$2-#|7#", { proof: true, deadlocks: "none", time: 600 }],
    ["check", INVALID, { proof: true }],
  ]) {
    const given = name === "solve" ? { ...options, threads: 1 } : options;
    const [answer, [expected]] = [await library[name](input, given), printed(name, input, given)];
    expect({ ...answer, seconds: 0 }).toEqual({ ...expected, seconds: 0 });
    expect(Object.keys(answer)).toEqual(Object.keys(expected));
    typed.push(`await ${name}("", ${JSON.stringify(given)});`);
    typed.push(`(${JSON.stringify(answer)}) satisfies Awaited<ReturnType<typeof ${name}>>;`);
  }

  for (const order of [
    { difficulty: "easy", count: 20, seed: 7 },
    { size: "16x12", boxes: 3, difficulty: "hard", count: 2, seed: "ü" },
  ]) {
    const made = await library.generate(order);
    expect(made).toEqual(printed("generate", "", order));
    typed.push(`await generate(${JSON.stringify(order)});`, `${JSON.stringify(made)} satisfies Creation[];`);
  }
  expect(await library.generate()).not.toEqual(await library.generate());

  const caller = `import { parse, check, solve, analyze, rate, generate, type Creation, type Listing } from "sokoscope";
    for (const level of await parse("")) if (level.error === undefined) await solve(level.xsb);
    await solve("", { signal: AbortSignal.timeout(1), onProgress: ({ expanded }) => expanded.toFixed() });
    // @ts-expect-error There is no such goal.
    await solve("", { goal: "fastest" });
    ${typed.join("\n")}`;
  await writeFile(join(CALLER, "caller.ts"), caller);
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const checked = node(tsc, "--strict", "--noEmit", "--module", "nodenext", "--skipDefaultLibCheck", "caller.ts");
  expect(checked).toMatchObject({ stdout: "", status: 0 });
});

test("bad usage is refused by name", async () => {
  const { parse, check, solve, generate } = await installed();
  for (const [call, words] of [
    [() => parse("nothing"), "no level found"],
    [() => solve(undefined), "as a string"],
    [() => check(CORRIDOR, "rRR"), "as an object"],
    [() => solve(`${CORRIDOR}\n\n${ROOM}`), "option level: choose one of the text's levels, 1 to 2"],
    [() => solve(ROOM, { gaol: "moves" }), "option gaol: there is no such option"],
    [() => solve(ROOM, { goal: "fastest" }), "option goal"],
    [() => generate("hard"), "as an object"],
    [() => generate({ size: "big" }), "option size"],
    [() => solve(ROOM, { time: NaN }), "option time"],
    [() => solve(ROOM, { memory: 9999 }), "1 to 2048 MB"],
    [() => solve(ROOM, { rules: "?x" }), "option rules"],
    [() => check(ROOM, { deadlocks: "magic" }), "option deadlocks"],
    [() => solve(ROOM, { search: "classic", goal: "pushes" }), "cannot prove the goal pushes"],
  ]) {
    await expect(call()).rejects.toThrow(words);
  }
  expect(await solve(ROOM, { rules: "?#|#$", search: "classic" })).toMatchObject({ optimal: "moves" });
  expect(await solve(YARD, { goal: "moves", time: 0 })).toMatchObject({ status: "time", optimal: null });
});

/** Goes through a long solve, and tells what it saw. It runs in Node and in a page. */
async function interrupt([{ check, solve }, { CORRIDOR, DEAD, YARD, ENDLESS }]) {
  const [long, queued] = [new AbortController(), new AbortController()];
  const name = (error) => error.name;
  let ending;
  const progress = await new Promise((onProgress) => {
    ending = solve(YARD, { ...ENDLESS, signal: long.signal, onProgress }).catch(name);
  });
  const waiting = solve(YARD, { ...ENDLESS, signal: queued.signal }).catch(name);
  // None of these three would ever end if the solve held the thread.
  await new Promise((resolve) => setTimeout(resolve));
  const { deadlock } = await check(DEAD);
  queued.abort();
  const seen = [progress.status, deadlock.kind, await waiting];
  long.abort();
  const onProgress = () => JSON.parse("a fault of the caller's");
  seen.push(await ending, await solve(YARD, { ...ENDLESS, onProgress }).catch(name));
  seen.push(await solve(CORRIDOR, { signal: long.signal }).catch(name));
  seen.push(await solve("nothing").catch((error) => error.message.slice(0, 8)));
  return [...seen, (await solve(CORRIDOR)).solution];
}
const GIVEN = { CORRIDOR, DEAD, YARD, ENDLESS };
const SEEN = ["running", "corner", "AbortError", "AbortError", "SyntaxError", "AbortError", "no level", "rRR"];

test("a solve in Node reports, lets other work in, and can be aborted", async () => {
  expect(await interrupt([await installed(), GIVEN])).toEqual(SEEN);
});

for (const hasWorker of [true, false]) {
  test(`so does one in a page ${hasWorker ? "with" : "without"} the worker's file`, async ({ page, host }) => {
    host.read = async (path) => {
      if (path === "index.html") return Buffer.from("<!doctype html><title>Caller</title>");
      if (path === "worker.js" && !hasWorker) return null;
      return readFile(join(CALLER, "node_modules/sokoscope", path)).catch(() => null);
    };
    await page.goto("");
    const library = await page.evaluateHandle(() => import("./index.js"));
    expect(await page.evaluate(interrupt, [library, GIVEN])).toEqual(SEEN);
    if (hasWorker) expect(page.workers()).toHaveLength(1);
  });
}

/** Bundles a program with webpack's default settings, and gives the folder of the result. */
async function bundled(target, program) {
  const [entry, path] = [join(CALLER, `${target}.js`), join(CALLER, target)];
  await writeFile(entry, program);
  // Minifying takes longer than all the rest, and the warnings left out are only about sizes.
  const savings = { optimization: { minimize: false }, performance: false };
  const stats = await promisify(webpack)({ mode: "production", target, entry, output: { path }, ...savings });
  expect([...stats.compilation.errors, ...stats.compilation.warnings]).toEqual([]);
  return path;
}

test("webpack bundles it for a page, with its worker", async ({ page, host }) => {
  const folder = await bundled("web", `import * as library from "sokoscope"; window.library = library;`);
  const index = Buffer.from(`<!doctype html><title>Caller</title><script src="main.js"></script>`);
  host.read = async (path) => (path === "index.html" ? index : readFile(join(folder, path)).catch(() => null));
  await page.goto("");
  expect(await page.evaluate(interrupt, [await page.evaluateHandle("library"), GIVEN])).toEqual(SEEN);
  expect(page.workers()).toHaveLength(1);
});

test("webpack bundles it for Node", async () => {
  const folder = await bundled("node", PROGRAM);
  await writeFile(join(folder, "package.json"), "{}");
  expect(node(join(folder, "main.js"))).toMatchObject({ status: 0, stdout: "rRR\n", stderr: "" });
});

test("it carries our licence and its dependencies' notices", async () => {
  const read = (name) => readFile(join(CALLER, "node_modules/sokoscope", name), "utf8");
  expect(await read("LICENSE")).toContain("GNU GENERAL PUBLIC LICENSE");
  expect(await read("THIRD-PARTY.txt")).toContain("wasm-bindgen v");
});
