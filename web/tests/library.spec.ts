import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { board, click, expect, expectBoard, open, press, ROUND, test, visit } from "./support.ts";

async function store(page: Page, items: Record<string, unknown>) {
  await page.evaluate((all) => {
    localStorage.clear();
    for (const [key, value] of Object.entries(all))
      localStorage.setItem(key, JSON.stringify(value));
  }, items);
  await page.goto("about:blank");
  await open(page, "play");
}

const fixture = (name: string) => JSON.parse(readFileSync(`tests/fixtures/${name}.json`, "utf8"));

test("storage of version 1 opens, and what cannot be read is kept", async ({ page }) => {
  await open(page, "games");
  await store(page, fixture("storage-1"));
  await expect(page.locator(".scores:visible dd")).toHaveText(["4", "1,234", "1"]);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await store(page, { "tfe.play": { version: 2, game: "precious" } });
  await expect(page.locator("#notice")).toContainText("needs a newer page");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).toContain("precious");
});

test("a library of version 1 opens", async ({ page }) => {
  await open(page, "games");
  await store(page, fixture("library-1"));
  await expect(page.locator(".scores:visible dd")).toHaveText(["4", "1,234", "1"]);
  await visit(page, "games");
  await expect(page.locator("#games-list h3")).toHaveText(["Kept"]);
  await expect(page.locator("#games-accuracy")).toContainText("75.0%");
  await visit(page, "practise");
  await expect(page.locator("#practise-due")).toHaveText("1 mistake to retry.");
});

test("a link leaves a game in the library, where it is renamed and deleted", async ({ page }) => {
  await open(page, "play?seed=1");
  await press(page, ...ROUND);
  const mine = await board(page);
  await open(page, "play?board=1100000000000000");
  await expectBoard(page, "1100000000000000");
  await visit(page, "games");
  await click(page, "Rename");
  await page.locator("#dialog-field").fill("<i>mine</i>");
  await press(page, "Enter");
  await expect(page.locator("#games-list h3")).toHaveText(["<i>mine</i>"]);
  await page.getByRole("link", { name: "Play on" }).click();
  await expectBoard(page, mine);
  await visit(page, "games");
  await click(page, "Delete");
  await page.locator("#dialog-confirm").click();
  await expect(page.locator("#games-none")).toBeVisible();
  await visit(page, "play");
  await expect(page.locator("#play-count")).toHaveText("0");
});

test("a second tab follows the same game, and leaves another alone", async ({ page, context }) => {
  await open(page, "play?seed=1");
  const other = await context.newPage();
  await open(other, "play");
  await press(page, ...ROUND);
  const first = await board(page);
  await expectBoard(other, first);
  await press(other, "n", ...ROUND);
  await page.reload();
  await expectBoard(page, first);
  await visit(page, "games");
  await expect(page.locator("#games-list li")).toHaveCount(2);
});

test("a full store says so, and the game goes on", async ({ page }) => {
  await open(page, "play?seed=1");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await press(page, ...ROUND, ...ROUND, "n", ...ROUND);
  await expect(page.locator("#notice")).toContainText("storage is full");
  await visit(page, "games");
  await expect(page.locator("#games-list li")).toHaveCount(2);
});

/** Each stored game as its start and its moves, with those that were taken back. */
function storedLines(page: Page) {
  return page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => key.startsWith("tfe.game."))
      .map(([, text]) => {
        const { saved, redo } = JSON.parse(text);
        const { seed, size, start, moves } = JSON.parse(saved);
        const takenBack = redo.toReversed().map((move: string) => move[0]);
        return { game: `${size} ${seed} ${start}`, moves: moves + takenBack.join("") };
      }),
  );
}

test("no walk over the page's actions loses a game", async ({ page, context }) => {
  test.slow();
  // So few moves may be taken back and replaced without becoming a game of their own.
  const SLIP = 5;
  let state = 2048;
  const pick = <T>(choices: T[]) => {
    state = (state * 48271) % (2 ** 31 - 1);
    return choices[state % choices.length]!;
  };
  const tabs = [page, await context.newPage()];
  const inPlay = async (tab: Page, ...keys: string[]) => {
    await visit(tab, "play");
    await press(tab, ...keys);
  };
  const follow = async (tab: Page, links: string) => {
    const found = await tab
      .locator(links)
      .evaluateAll((all) => all.map((a) => a.getAttribute("href")!));
    if (found.length > 0) await tab.goto(pick(found));
  };
  const actions: ((tab: Page) => Promise<unknown>)[] = [
    (tab) => inPlay(tab, ...Array.from({ length: 12 }, () => pick(ROUND))),
    (tab) => inPlay(tab, ...Array.from({ length: 12 }, () => pick(ROUND))),
    (tab) => inPlay(tab, ..."u".repeat(pick([1, 3, 9])), pick(ROUND)),
    (tab) => inPlay(tab, "r", "r"),
    (tab) => inPlay(tab, "n"),
    (tab) =>
      tab.goto(`#play?${pick(["seed=7", "size=3x3", "board=1200000000000031", "game=gone"])}`),
    (tab) => tab.goto(`#${pick(["analyse?board=1200000000000031", "practise", "review?mine"])}`),
    (tab) => follow(tab, "main a[href^='#play']"),
    (tab) => visit(tab, "games").then(() => follow(tab, "#games-list a")),
    (tab) => tab.reload(),
    (tab) => tab.goBack().then(() => tab.url().startsWith("http") || tab.goForward()),
  ];
  for (const tab of tabs) await open(tab, "play");
  let before = await storedLines(page);
  for (let step = 0; step < 80; step += 1) {
    const tab = pick(tabs);
    await pick(actions)(tab);
    await expect(tab.locator("main > section:visible")).toHaveCount(1);
    const now = await storedLines(tab);
    const isKept = ({ game, moves }: (typeof now)[number]) =>
      moves.length <= SLIP ||
      now.some((line) => line.game === game && line.moves.startsWith(moves.slice(0, -SLIP)));
    expect(
      before.filter((line) => !isKept(line)),
      `step ${step}`,
    ).toEqual([]);
    before = now;
  }
  expect(before.length).toBeGreaterThan(5);
});
