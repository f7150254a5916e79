// Times the solver in Chromium, through the Solve page, beside the native program on one thread.
//
//     ./dev build && cargo build --release --bin sokoban
//     ./dev bench FILE [--level A-B] [--goal any] [--search auto] [--deadlocks all]
//                      [--time 60] [--memory 512] [--workers 1]
//
// The limits must be among those that the page offers. With --latency, it times instead how fast
// the page answers on FILE's levels: Stop, a detector's verdict, and scrubbing a long game. With
// --all, it times Solve all on copies of the first of those levels.

import { chromium } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { levelLink } from "./harness.js";
import { launchOptions, startHost } from "./host.js";
import { chooseOptions, openFile } from "./library.js";

/** @typedef {{ level: number, xsb: string }} Level */
/** @typedef {{ status: string, seconds: number, expanded: number }} Result */

const NATIVE = process.env.SOKOBAN ?? `${process.env.CARGO_TARGET_DIR ?? "target"}/release/sokoban`;
const GOALS = ["any", "pushes", "moves"];
const DETECTORS = ["corner", "dead-square", "freeze", "diagonal", "matching", "corral", "pattern"];

const { values: options, positionals: [file] } = parseArgs({
  allowPositionals: true,
  options: {
    level: { type: "string", default: "1-100000" },
    goal: { type: "string", default: "any" },
    search: { type: "string", default: "auto" },
    deadlocks: { type: "string", default: "all" },
    time: { type: "string", default: "60" },
    memory: { type: "string", default: "512" },
    workers: { type: "string", default: "1" },
    latency: { type: "boolean", default: false },
    all: { type: "boolean", default: false },
  },
});

/**
 * Runs a command of the native program on the file.
 * @param {string} command
 * @param {string[]} flags
 */
function native(command, ...flags) {
  const run = spawnSync(NATIVE, [command, file, "--json", ...flags], { encoding: "utf8", maxBuffer: Infinity });
  if (!run.stdout) throw new Error(run.stderr ?? run.error);
  return run.stdout.trim().split("\n").map((line) => JSON.parse(line));
}

/**
 * @param {Level} level
 * @param {string} [moves]
 */
async function open({ xsb }, moves) {
  await page.goto(host.url + levelLink(xsb.split("\n"), moves));
  await page.waitForFunction(
    (xsb) => document.querySelector("[data-testid=board]")?.getAttribute("data-xsb") === xsb,
    xsb,
  );
}

/** Sets the page's options, which then last from level to level. */
async function configure() {
  const choose = (/** @type {string} */ name) => page.getByLabel(name, { exact: true });
  await page.getByTestId("options").click();
  const [goal, tie] = options.goal.split("-");
  await choose("Solve for").selectOption({ index: GOALS.indexOf(goal) });
  if (tie) await page.getByLabel("Break ties").check();
  await choose("Search").selectOption({ index: options.search === "classic" ? 1 : 0 });
  await choose("Time limit").selectOption(`${options.time} s`);
  await choose("Memory limit").selectOption(`${options.memory} MB`);
  await choose("Workers").selectOption(options.workers);
  const chosen = options.deadlocks === "all" ? DETECTORS : options.deadlocks.split(",");
  for (const name of DETECTORS) await choose(name).setChecked(chosen.includes(name));
  await page.keyboard.press("Escape");
}

/** @returns {Promise<Result>} */
async function solveInPage() {
  await page.getByTestId("solve").click();
  const ended = page.locator("[data-testid=status]:not([data-status=idle], [data-status=running])");
  await ended.waitFor({ timeout: 0 });
  const value = async (/** @type {string} */ id) => Number(await page.getByTestId(id).getAttribute("data-value"));
  return {
    status: (await ended.getAttribute("data-status")) ?? "",
    seconds: (await value("stat-time")) / 1000,
    expanded: await value("stat-expanded"),
  };
}

/** @param {Level[]} levels */
async function compare(levels) {
  await chooseOptions(page, { "Judge my moves": false });
  const names = /** @type {const} */ (["goal", "search", "deadlocks", "time", "memory"]);
  const flags = names.flatMap((name) => [`--${name}`, options[name]]);
  const columns = (/** @type {Result} */ { status, seconds, expanded }) =>
    `${status.padStart(11)} ${seconds.toFixed(3).padStart(8)} ${String(expanded).padStart(10)}`;
  console.log("level     browser  seconds   expanded      native  seconds   expanded");
  /** @type {Result[][]} */
  const pairs = [];
  for (const level of levels) {
    await open(level);
    const pair = [await solveInPage(), ...native("solve", "--level", `${level.level}`, "--threads", "1", ...flags)];
    console.log(String(level.level).padStart(5), ...pair.map(columns));
    pairs.push(pair);
  }
  const isSolved = (/** @type {Result} */ { status }) => status === "solved";
  const both = pairs.filter((pair) => pair.every(isSolved));
  const solved = [0, 1].map((side) => pairs.filter((pair) => isSolved(pair[side])).length);
  const [browser, own] = [0, 1].map((side) => both.reduce((sum, pair) => sum + pair[side].seconds, 0));
  console.log(`Solved: ${solved[0]} in the browser and ${solved[1]} natively, of ${levels.length}.`);
  console.log(`On those that both solve: ${browser.toFixed(2)} s against ${own.toFixed(2)} s, ${(browser / own).toFixed(2)} times.`);
}

/**
 * The milliseconds from a click on a button until the page holds what `selector` matches.
 * There is no figure if it holds that already.
 * @param {string} button
 * @param {string} selector
 * @returns {Promise<number[]>}
 */
function timeClick(button, selector) {
  return page.getByTestId(button).evaluate((element, selector) => {
    if (document.querySelector(selector)) return [];
    const start = performance.now();
    return new Promise((resolve) => {
      const look = () => document.querySelector(selector) && resolve([performance.now() - start]);
      new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true });
      element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    });
  }, selector);
}

/**
 * A seeded random game on `level`, up to the first push that a detector proves dead.
 * @param {Level} level
 * @returns {string | undefined}
 */
function losingGame({ level, xsb }) {
  const grid = xsb.split("\n").map((row) => [...row]);
  let y = grid.findIndex((row) => row.some((symbol) => "@+".includes(symbol)));
  let x = grid[y].findIndex((symbol) => "@+".includes(symbol));
  let lurd = "";
  for (let seed = level; lurd.length < 3000; seed = (seed * 48271) % 0x7fffffff) {
    const way = (seed >> 8) % 4;
    const [dx, dy] = [[-1, 1, 0, 0][way], [0, 0, -1, 1][way]];
    const isPush = "$*".includes(grid[y + dy][x + dx]);
    if (isPush ? "$*#".includes(grid[y + 2 * dy][x + 2 * dx]) : grid[y + dy][x + dx] === "#") continue;
    [x, y, lurd] = [x + dx, y + dy, lurd + "lrud"[way]];
    if (isPush) [grid[y][x], grid[y + dy][x + dx]] = [" ", "$"];
  }
  const [{ deadlock }] = native("check", "--level", `${level}`, "--moves", lurd);
  return deadlock?.at_move ? lurd.slice(0, deadlock.at_move) : undefined;
}

/** The milliseconds of each frame while a game of 100,000 moves is scrubbed from end to end. */
async function scrub() {
  await open({ level: 0, xsb: "######\n#@ $.#\n######" }, "49999(rl)rR");
  return page.getByTestId("scrubber").evaluate(async (/** @type {HTMLInputElement} */ scrubber) => {
    const frames = [];
    for (let step = 0; step <= 100_000; step += 499) {
      const start = performance.now();
      scrubber.value = String(step);
      scrubber.dispatchEvent(new InputEvent("input", { bubbles: true }));
      await new Promise(requestAnimationFrame);
      frames.push(performance.now() - start);
    }
    return frames;
  });
}

/** @param {Level[]} levels */
async function latency(levels) {
  /** @type {Record<string, number[]>} */
  const times = { "Scrubbing, a frame": await scrub(), "A verdict": [], Stop: [] };
  for (const level of levels) {
    const game = losingGame(level);
    if (!game) continue;
    await open(level, game);
    await page.getByTestId("scrubber").fill(String(game.length - 1));
    // About as long as a person takes to make a first push.
    await page.waitForTimeout(500);
    times["A verdict"].push(...(await timeClick("step-forward", "[data-testid=deadlock]")));
    await page.getByTestId("solve-from-start").click();
    await page.waitForTimeout(150);
    times.Stop.push(...(await timeClick("stop", "[data-status]:not([data-status=running])")));
  }
  summarise(times);
}

/** @param {Record<string, number[]>} times */
function summarise(times) {
  for (const [name, all] of Object.entries(times)) {
    all.sort((a, b) => a - b);
    const [median, worst] = [all[all.length >> 1], all.at(-1)].map((time) => time?.toFixed(1));
    console.log(`${name}: median ${median} ms, worst ${worst} ms, of ${all.length}`);
  }
}

/**
 * Times Solve all until the last result shows and everything is kept. Each copy has its own pattern
 * of walls and boxes below it, so that each has a solution to store.
 * @param {Level[]} levels
 */
async function solveAll([{ xsb }]) {
  const [COPIES, ROUNDS] = [1000, 5];
  const session = await browser.newBrowserCDPSession();
  const cpu = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
  /** @type {Record<string, number[]>} */
  const times = { "Solve all, a level": [], "The same in CPU time, all the browser's threads together": [] };
  const [wall, used] = Object.values(times);
  for (let round = 1; round <= ROUNDS; round++) {
    const mark = (/** @type {number} */ copy) => (round * COPIES + copy).toString(2).replaceAll("1", "*").replaceAll("0", "#");
    const text = Array.from({ length: COPIES }, (_, copy) => `${xsb}\n${mark(copy)}\nTitle: Round ${round}`).join("\n\n");
    await openFile(page, `round ${round}`, text);
    await page.getByRole("heading", { name: `Round ${round}` }).waitFor();
    const isDone = `body:has([data-testid=batch][data-solved="${COPIES}"]):not(:has([data-testid=kept]:not([data-state=kept])))`;
    const before = await cpu();
    wall.push(...(await timeClick("solve-all", isDone)).map((time) => time / COPIES));
    used.push(((await cpu()) - before) / COPIES);
    await page.keyboard.press("Escape");
  }
  summarise(times);
}

const [first, last = first] = options.level.split("-").map(Number);
const levels = native("list").filter(({ level, xsb }) => xsb && level >= first && level <= last);
const host = await startHost();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ reducedMotion: "reduce" });
try {
  await page.goto(host.url);
  await configure();
  await (options.all ? solveAll : options.latency ? latency : compare)(levels);
} finally {
  await browser.close();
  host.close();
}
