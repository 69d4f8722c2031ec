import { readdirSync, readFileSync, statSync } from "node:fs";
import { board, click, expect, expectBoard, open, press, savedGame, test, tfe } from "./support.ts";

const ROUND = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"];

test("keys play the command line's game, which survives a reload and can be undone", async ({
  page,
}) => {
  await open(page, "play?seed=18446744073709551615");
  const start = await board(page);
  await press(page, ...ROUND, ...ROUND);
  const reviewed = tfe("review -", await savedGame(page));
  expect(reviewed.moves).toBeGreaterThan(4);
  expect(reviewed.steps[0].board).toBe(start);
  await page.reload();
  await expectBoard(page, reviewed.board);
  await expect(page.locator("#play-score")).toHaveText(String(reviewed.score));
  await press(page, "n", "u", "u");
  await expectBoard(page, reviewed.steps.at(-1).board);
});

test("a swipe slides the tiles", async ({ page }) => {
  await open(page, "play?board=1100000000000000&seed=1");
  const box = (await page.locator("#play-board").boundingBox())!;
  const touch = await page.context().newCDPSession(page);
  for (const [type, across] of [
    ["touchStart", 50],
    ["touchMove", 120],
    ["touchMove", 200],
  ] as const) {
    const touchPoints = [{ x: box.x + across, y: box.y + 100 }];
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await expect(page.locator("#play-count")).toHaveText("1");
  expect((await board(page))[3]).toBe("2");
  await expect(page.locator("#play-board .slid")).toHaveCount(2);
  await expect(page.locator("#play-board .slid").first()).toHaveCSS("animation-name", "slide");
});

test("hints and the computer's moves are the command line's", async ({ page }) => {
  await open(page, "play?seed=5");
  await press(page, "i");
  const { best, chances } = tfe(`hint ${await board(page)}`).advice;
  await expect(page.locator("#play-moves .best .name")).toHaveText(best, { ignoreCase: true });
  const shown = `${(100 * chances[best]).toFixed(1)}%`;
  await expect(page.locator("#play-moves .best .figure")).toHaveText(shown);
  await page.getByLabel("Autoplay speed").fill("9");
  await click(page, "Autoplay");
  await expect(page.locator("#play-count")).not.toHaveText("0");
  await press(page, "Escape");
  const { moves } = JSON.parse(await savedGame(page));
  const run = tfe(`run -s expert -c 1 --seed 5 --max-moves ${moves.length}`);
  await expectBoard(page, run.best.board);
});

test("the computer plays a small board to its end", async ({ page }) => {
  await open(page, "play?seed=3&size=2x4");
  await page.getByLabel("Autoplay speed").fill("9");
  await click(page, "Autoplay");
  await expect(page.locator("#play-over")).toBeVisible();
  await expectBoard(page, tfe("run -s expectimax --size 2x4 -c 1 --seed 3").best.board);
  await page.getByRole("link", { name: "Review this game" }).click();
  await expect(page.locator("#review-accuracy")).toHaveText("100.0%");
});

test("300 kB are enough to play, and the engine's absence is told", async ({ page }) => {
  const later = ["engine.gzip", "worker.js"];
  await page.route(new RegExp(later.join("|")), (route) => route.abort());
  await open(page, "play?board=1100000000000000");
  await press(page, "ArrowLeft");
  await expect(page.locator("#play-score")).toHaveText("4");
  const first = readdirSync("dist").filter((name) => !later.includes(name));
  expect(first.reduce((sum, name) => sum + statSync(`dist/${name}`).size, 0)).toBeLessThan(300_000);
  await press(page, "i");
  await expect(page.locator("#notice")).toContainText("The engine could not be loaded");
});

test("storage of version 1 opens, and what cannot be read is kept", async ({ page }) => {
  const store = async (items: Record<string, unknown>) => {
    await page.evaluate((all) => {
      for (const [key, value] of Object.entries(all))
        localStorage.setItem(key, JSON.stringify(value));
    }, items);
    await page.reload();
  };
  await open(page, "play");
  await store(JSON.parse(readFileSync("tests/fixtures/storage-1.json", "utf8")));
  await expect(page.locator(".scores:visible dd")).toHaveText(["4", "1,234", "1"]);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await store({ "tfe.play": { version: 2, game: "precious" } });
  await expect(page.locator("#notice")).toContainText("needs a newer page");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).toContain("precious");
});
