// A seeded random walk: two tabs, reloads, links, Back and failing writes. Whatever a page has shown
// under "Saved" must be there at the end, unless the walk itself has since changed or deleted it.
//
// SOKOSCOPE_SEEDS=1,2,3 walks other ways.

import { expect, levelLink, test } from "./harness.js";
import {
  backUp, chooseOptions, collections, openFile, openTab, pasteMoves, play, press, restore, rows, unreliableStorage,
  untilKept, visit,
} from "./library.js";

const SEEDS = (process.env.SOKOSCOPE_SEEDS ?? "1").split(",").map(Number);
const STEPS = 80;

/** An open room, in which `right` pushes solve. Each has its own width. */
const room = (right) =>
  ["#".repeat(right + 5), `#${" ".repeat(right + 3)}#`, `#@ $${" ".repeat(right - 1)}.#`, `#${" ".repeat(right + 3)}#`, "#".repeat(right + 5)];

/** A rule of one row, another for each number. */
const rule = (number) => `$${[...number.toString(5).padStart(4, "0")].map((digit) => "#$*b-"[digit]).join("")}`;

function generator(seed) {
  let state = seed * 7919 + 1;
  return (limit) => (state = (state * 48271) % 0x7fffffff) % limit;
}

/** What the Solve page shows, all from one frame. */
const look = (page) =>
  page.evaluate(() => {
    const find = (id) => document.querySelector(`[data-testid=${id}]`);
    const games = [...document.querySelectorAll("[data-testid=game]")];
    return {
      isKept: find("kept").dataset.state === "kept",
      width: find("board").dataset.xsb.indexOf("\n"),
      lurd: find("solution").dataset.lurd,
      step: Number(find("moves").dataset.value),
      lasting: games.filter((game) => game.dataset.solution === "true" || game.textContent.includes("Name ")).map((game) => game.textContent),
      current: games.find((game) => game.ariaCurrent)?.textContent,
      collections: [...document.querySelector("[aria-label=Collection]").options].map((option) => option.text),
    };
  });

for (const seed of SEEDS) {
  test(`walk ${seed} loses nothing that was called kept`, async ({ page, context }) => {
    const random = generator(seed);
    await context.addInitScript(unreliableStorage);
    const other = await context.newPage();
    const tabs = [page, other];
    const faults = [];
    other.on("pageerror", (error) => faults.push(error.message));
    for (const tab of tabs) {
      tab.on("dialog", (dialog) => dialog.accept());
      await tab.goto(levelLink(room(1)));
      await untilKept(tab);
    }
    /** By the board's width: the rows of its list of games, and the moves of each game that was on it. */
    const [listed, lines] = [new Map(), new Map()];
    const [files, drawn, ruled, proved] = [new Set(), new Set(), new Set(), new Set()];
    /** The rows and the lines that the walk has changed or deleted, each after its board's width. */
    const retired = new Set();
    const forget = ({ width, current }) => retired.add(width + current);
    const fail = (tab, fails) => tab.evaluate((fails) => (globalThis.storage.fails = fails), fails);
    let [serial, backup] = [0, undefined];

    /** Adds a rule to the set on show, deletes it and undoes that, and goes back to the Solve page. */
    async function addRule(tab) {
      const [text, added] = [tab.getByLabel("Rules as text"), rule(serial++)];
      await tab.getByText("Rules as text").click();
      await text.fill(`${await text.inputValue()}\n\n${added}`);
      await tab.getByTestId("rule").last().click();
      await press(tab, "Delete this rule");
      await expect.poll(() => text.inputValue()).not.toContain(added);
      await press(tab, "Undo");
      await expect.poll(() => text.inputValue()).toContain(added);
      await visit(tab, "Solve");
      await tab.getByTestId("solve").waitFor();
      if ((await settle(tab)).isKept) ruled.add(added);
    }

    const actions = {
      move: (tab) => play(tab, Array.from({ length: 1 + random(4) }, () => "rrrudl"[random(6)]).join("")),
      undo: (tab) => tab.getByTestId("board").press(","),
      restart: (tab) => tab.getByTestId("board").press("r"),
      async solve(tab) {
        await tab.getByTestId("solve").click();
        await expect(tab.getByTestId("stop")).toBeDisabled();
      },
      async optimise(tab, { width }) {
        await pasteMoves(tab, `udr${"R".repeat(width - 5)}`);
        await openTab(tab, "trips");
        await tab.getByTestId("optimize-moves").click();
        await expect(tab.getByTestId("status")).toHaveAttribute("data-status", "solved");
      },
      async solveAll(tab) {
        await press(tab, "Solve all");
        await expect(tab.getByTestId("batch-again")).toBeVisible();
        await press(tab, "Close");
      },
      async undoReplacement(tab) {
        for (const button of await tab.locator("[data-testid=undo], [data-testid=return]").all()) await button.click();
      },
      ownRow: (tab) => rows(tab).and(tab.locator("[aria-selected=true]")).click(),
      paste: (tab, { width }) => pasteMoves(tab, `${"ud".repeat(random(3))}r${"R".repeat(width - 5)}`),
      async rename(tab, seen) {
        if (!seen.current) return;
        forget(seen);
        await openTab(tab, "games");
        await tab.locator("[aria-current] [data-testid=rename-game]").click();
        await tab.getByLabel("Name", { exact: true }).fill(`Name ${serial++}`);
        await tab.keyboard.press("Enter");
      },
      async remove(tab, seen) {
        if (!seen.current) return;
        forget(seen);
        await openTab(tab, "games");
        await tab.locator("[aria-current] [data-testid=delete-game]").click();
      },
      async link(tab) {
        const right = 1 + random(3);
        await tab.evaluate((hash) => (location.hash = hash), levelLink(room(right), "du".repeat(random(2))));
        await expect.poll(async () => (await look(tab)).width).toBe(right + 5);
      },
      async file(tab) {
        const name = `file-${serial++}`;
        await openFile(tab, name, `${room(1 + random(3)).join("\n")}\nTitle: ${name}`);
        await expect(tab.locator("h1")).toHaveText(name);
      },
      async draw(tab) {
        const name = `drawn-${serial++}`;
        await visit(tab, "Edit");
        await press(tab, "New");
        await expect(tab.getByLabel("Title")).toHaveValue("");
        await tab.getByLabel(/^Text/).fill(room(1 + random(3)).join("\n"));
        await tab.getByLabel("Title").fill(name);
        await press(tab, "Play or solve");
        await expect(tab.locator("h1")).toHaveText(name);
        if ((await settle(tab)).isKept) drawn.add(name);
      },
      async drawRule(tab) {
        await visit(tab, "Lab");
        await visit(tab, "Rules");
        await addRule(tab);
      },
      async ruleLink(tab) {
        const given = rule(serial++);
        await tab.evaluate((hash) => (location.hash = hash), `#/lab/rules?map=test_map1&rules=${encodeURIComponent(given)}`);
        await expect(tab.getByLabel("Rules as text")).toHaveValue(given);
        await (random(2) ? addRule(tab) : actions.back(tab));
      },
      async back(tab) {
        for (let times = 1 + random(4); times > 0; times--) {
          await tab.evaluate(async () => {
            if (navigation.canGoBack) await navigation.back().committed;
            await new Promise((resolve) => setTimeout(resolve, 50));
          });
        }
        await visit(tab, "Solve");
        await tab.getByTestId("solve").waitFor();
      },
      async prove(tab, { width }) {
        await chooseOptions(tab, { "Solve for": "Fewest pushes" });
        await tab.getByTestId("board").press("Home");
        await tab.getByTestId("solve").click();
        await expect(tab.getByTestId("status")).toContainText("Fewest pushes: proved.");
        await chooseOptions(tab, { "Solve for": "Easy to follow" });
        if ((await settle(tab)).isKept) proved.add(width);
      },
      reload: (tab) => tab.reload(),
      breakWrites: (tab) => fail(tab, true),
      mendWrites: (tab) => fail(tab, false),
      disconnect: (tab) => tab.evaluate(() => globalThis.storage.close()),
      async backUpOrRestore(tab) {
        if (!backup) return void (backup = await backUp(tab));
        await restore(tab, backup);
        await expect(tab.locator("[data-testid=confirmation], [data-testid=error]").first()).toBeVisible();
        await expect(tab.getByTestId("busy")).toHaveCount(0);
        backup = undefined;
        await actions.link(tab);
      },
    };
    const names = [...Object.keys(actions), "move", "move", "move", "mendWrites"];

    async function settle(tab) {
      await expect(tab.getByTestId("kept")).toHaveAttribute("data-state", /kept|failed/);
      return look(tab);
    }

    // Dealt like cards, so that every walk does everything.
    const deck = [];
    for (let step = 0; step < STEPS; step++) {
      if (!deck.length) deck.push(...names);
      const [tab, [name]] = [tabs[random(2)], deck.splice(random(deck.length), 1)];
      await test.step(`${step}: ${name} in tab ${tabs.indexOf(tab)}`, async () => {
        const before = await settle(tab);
        // Playing on, or deleting, is the user's own change to a game.
        if (["move", "remove"].includes(name)) retired.add(before.width + before.lurd);
        await actions[name](tab, before);
        const after = await settle(tab);
        // Games with the same moves are one game, so these have been played on too.
        for (let made = before.step; name === "move" && made < after.lurd.length; made++) {
          retired.add(after.width + after.lurd.slice(0, made));
        }
        if (name === "reload" && before.isKept) expect([after.width, after.lurd]).toEqual([before.width, before.lurd]);
        if (!after.isKept) return;
        const { width, lurd, lasting, collections } = after;
        // Of two names for one game the later stands, and a tab whose writes fail may hold one.
        const areBothKept = (await Promise.all(tabs.map(look))).every(({ isKept }) => isKept);
        const sure = lasting.filter((row) => areBothKept || !row.includes("Name "));
        listed.set(width, new Set([...(listed.get(width) ?? []), ...sure]));
        if (lurd) lines.set(width, new Set([...(lines.get(width) ?? []), lurd]));
        collections.filter((name) => name.startsWith("file-")).forEach((name) => files.add(name));
      });
    }

    for (const tab of tabs) await tab.goto("about:blank");
    const last = await context.newPage();
    await last.goto("");
    await untilKept(last);
    expect((await look(last)).collections).toEqual(expect.arrayContaining([...files]));
    if (drawn.size) await collections(last).selectOption("My levels");
    for (const name of drawn) await expect(rows(last).filter({ has: last.getByText(name, { exact: true }) })).toHaveCount(1);
    const { records } = JSON.parse(await backUp(last));
    const sets = Object.entries(records).filter(([key]) => key.startsWith("rules/"));
    expect(sets.flatMap(([, value]) => value.split("\n"))).toEqual(expect.arrayContaining([...ruled]));
    let checked = files.size + drawn.size + ruled.size + proved.size;
    for (const right of [1, 2, 3]) {
      await last.goto(levelLink(room(right)));
      await expect.poll(async () => (await look(last)).width).toBe(right + 5);
      if (proved.has(right + 5)) expect(records[`bound/${room(right).join("\n")}`]).toMatch(new RegExp(`^${right} `));
      const promised = (all) => [...(all.get(right + 5) ?? [])].filter((text) => !retired.has(right + 5 + text));
      expect((await look(last)).lasting).toEqual(expect.arrayContaining(promised(listed)));
      const games = Object.entries(records).filter(([key]) => key.startsWith(`game/${room(right).join("\n")}/`));
      expect(games.map(([, value]) => value.split("\n")[2])).toEqual(expect.arrayContaining(promised(lines)));
      checked += promised(listed).length + promised(lines).length;
    }
    expect(checked).toBeGreaterThan(3);
    expect(faults).toEqual([]);
  });
}
