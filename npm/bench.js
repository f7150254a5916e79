// Times the package in Node on 1,000 small levels, solved one after another:
//
//     node npm/bench.js [FILE]
//
// Run `./dev package` first. Without a file it makes levels of Boxoban's size, 10 × 10 with four
// boxes: a random walk carves a room, and random pulls take the boxes off their goals.

import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [COUNT, SIDE, BOXES] = [1000, 10, 4];
const STEPS = [-1, 1, -SIDE, SIDE];
/** Floor cells in a room. */
const AREA = 32;
/** Walks of pulls for each room, of which the one that moves the boxes furthest is kept. */
const [WALKS, WALK_LENGTH] = [100, 300];

let seed = 1;
/** @type {<T>(items: T[]) => T} */
const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
/** @type {(cell: number) => [number, number]} */
const place = (cell) => [Math.floor(cell / SIDE), cell % SIDE];

/** @returns {Set<number>} */
function room() {
  const floor = new Set();
  for (let cell = 4 * SIDE + 4, step = pick(STEPS); floor.size < AREA; ) {
    floor.add(cell);
    const isBlocked = place(cell + step).some((at) => at < 1 || at > SIDE - 2);
    if (!isBlocked) cell += step;
    if (isBlocked || pick([true, false])) step = pick(STEPS);
  }
  return floor;
}

/**
 * @param {Set<number>} floor
 * @param {number[]} start The player, and then the goals.
 * @returns {{ player: number, boxes: number[], score: number }} The score is 0 if a box is on a goal.
 */
function pulled(floor, [player, ...goals]) {
  const boxes = [...goals];
  for (let move = 0; move < WALK_LENGTH; move++) {
    const step = pick(STEPS);
    if (!floor.has(player + step) || boxes.includes(player + step)) continue;
    const box = boxes.indexOf(player - step);
    if (box >= 0 && pick([true, false])) boxes[box] = player;
    player += step;
  }
  const distances = boxes.flatMap((box, index) => place(box).map((at, axis) => Math.abs(at - place(goals[index])[axis])));
  const isOffGoals = [player, ...boxes].every((cell) => !goals.includes(cell));
  return { player, boxes, score: isOffGoals ? distances.reduce((a, b) => a + b) : 0 };
}

/** @returns {string} */
function level() {
  const [floor, start] = [room(), new Set()];
  while (start.size <= BOXES) start.add(pick([...floor]));
  const walks = Array.from({ length: WALKS }, () => pulled(floor, [...start]));
  const { player, boxes, score } = walks.reduce((best, walk) => (walk.score > best.score ? walk : best));
  if (score === 0) return level();
  const cells = Array.from({ length: SIDE * SIDE }, (_, cell) => (floor.has(cell) ? " " : "#")).map(String);
  for (const goal of [...start].slice(1)) cells[goal] = ".";
  for (const box of boxes) cells[box] = "$";
  cells[player] = "@";
  return cells.map((symbol, cell) => (cell % SIDE === SIDE - 1 ? `${symbol}\n` : symbol)).join("");
}

const file = process.argv[2];
const text = file ? await readFile(file, "utf8") : Array.from({ length: COUNT }, level).join("\n");
const index = pathToFileURL(resolve(process.env.CARGO_TARGET_DIR ?? "target", "npm/package/index.js"));

const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
/** @type {typeof import("./package/sokoscope.js")} */
const { parse, solve } = await import(index.href);
const levels = await parse(text);
let [solved, pushes] = [0, 0];
for (const { xsb } of levels) {
  const result = xsb ? await solve(xsb) : null;
  solved += Number(result?.status === "solved");
  pushes += result?.pushes ?? 0;
}
const { user, system } = process.cpuUsage(cpuAtStart);
console.log(`${solved} of ${levels.length} solved, in ${(pushes / solved).toFixed(1)} pushes on average`);
console.log(`With loading: ${((performance.now() - start) / 1e3).toFixed(2)} s, ${((user + system) / 1e6).toFixed(2)} s of CPU`);
