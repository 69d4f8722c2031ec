import {
  autoplay,
  board,
  click,
  expect,
  expectBoard,
  open,
  press,
  ROUND,
  savedGame,
  test,
  tfe,
  visit,
} from "./support.ts";

test("keys play the command line's game, which survives a reload, with undo and redo", async ({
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
  await press(page, "u");
  await expectBoard(page, reviewed.steps.at(-1).board);
  await press(page, "r");
  await expectBoard(page, reviewed.board);
  await press(page, "n");
  const fresh = await board(page);
  await press(page, "u");
  await expectBoard(page, fresh);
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
  await open(page, "play?seed=5&board=edc29ab112100010");
  await press(page, "i");
  const { best, chances } = tfe(`hint ${await board(page)}`).advice;
  await expect(page.locator("#play-moves .best .name")).toHaveText(best, { ignoreCase: true });
  const shown = `${(100 * chances[best]).toFixed(1)}%`;
  await expect(page.locator("#play-moves .best .figure")).toHaveText(shown);
  await autoplay(page);
  await expect(page.locator("#play-count")).not.toHaveText("0");
  await press(page, "Escape");
  const { moves } = JSON.parse(await savedGame(page));
  const run = tfe(
    `run -s expert -c 1 --seed 5 --board edc29ab112100010 --max-moves ${moves.length}`,
  );
  await expectBoard(page, run.best.board);
});

test("the computer plays a small board to its end", async ({ page }) => {
  await open(page, "play?seed=3&size=2x4");
  await autoplay(page);
  await expect(page.locator("#play-over")).toBeVisible();
  await expectBoard(page, tfe("run -s expert --size 2x4 -c 1 --seed 3").best.board);
  await page.getByRole("link", { name: "Review this game" }).click();
  await expect(page.locator("#review-accuracy")).toHaveText(/^(99|100)\./);
});

test("the first 2048 is a win, and the game goes on", async ({ page }) => {
  await open(page, "play?board=aa00000000000000");
  await expect(page.locator("#play-goal")).toContainText("get to 2048");
  await press(page, "ArrowLeft");
  await expect(page.locator("#play-gain")).toHaveText("+2,048");
  await click(page, "Keep going");
  await press(page, "ArrowDown");
  await expect(page.locator("#play-count")).toHaveText("2");
});

test("no clicked control keeps the keys", async ({ page }) => {
  await open(page, "play?seed=1");
  await page.getByText("Undo, hints and more").click();
  await page.getByLabel("Autoplay speed").click();
  const speed = await page.getByLabel("Autoplay speed").inputValue();
  await press(page, ...ROUND);
  await expect(page.locator("#play-count")).not.toHaveText("0");
  await expect(page.getByLabel("Autoplay speed")).toHaveValue(speed);
  await page.locator("#play-size").click();
  await page.locator("#play-size").selectOption("3x3");
  await press(page, "Escape", ...ROUND);
  await expect(page.locator("#play-count")).not.toHaveText("0");
  await expect(page.locator("#play-size")).toHaveValue("3x3");
});

test("a best score goes by size, and counts only unaided play", async ({ page }) => {
  await open(page, "play?seed=1");
  await press(page, ...ROUND, ...ROUND);
  const best = (await page.locator("#play-score").textContent())!;
  await press(page, "u", ...ROUND, ...ROUND, ...ROUND);
  await expect(page.locator("#play-score")).not.toHaveText(best);
  await expect(page.locator("#play-best")).toHaveText(best);
  await page.locator("#play-size").selectOption("3x3");
  await expect(page.locator("#play-best")).toHaveText("0");
  await visit(page, "games");
  await expect(page.locator("#games-list li")).toContainText(["with help"]);
});
