import {
  board,
  click,
  drop,
  expect,
  expectBoard,
  listOfBoards,
  open,
  press,
  test,
  tfe,
  visit,
} from "./support.ts";

test("each move is graded, and one key starts again", async ({ page }) => {
  await open(page, "practise");
  await page.getByRole("link", { name: "To 65536" }).click();
  await expectBoard(page, "fedc89ab70000012");
  await press(page, "ArrowDown");
  await expect(page.locator("#practise-grade")).toHaveText(/Mistake|Blunder/);
  await expect(page.locator("#practise-verdict")).toContainText("Down cut the chance of 65536");
  await press(page, "r");
  await expectBoard(page, "fedc89ab70000012");
  await expect(page.locator("#practise-grade")).toHaveText("Your move");
});

test("a board with no room for a larger tile has a goal beside it", async ({ page }) => {
  await open(page, "practise?board=9100/0000");
  await press(page, "ArrowDown");
  await expect(page.locator("#practise-verdict")).toContainText("the chance of 512+256");
});

test("any position can be practised, up to its tile", async ({ page }) => {
  await open(page, "practise?board=aa00000000000001");
  await press(page, "ArrowLeft");
  await expect(page.getByRole("heading", { name: "You made 2048!" })).toBeVisible();
});

test("a mistake that is missed again comes back, and habits are shown", async ({ page }) => {
  const game = listOfBoards("--seed 2 -s greedy --board edc29ab112100010");
  const { mistakes } = tfe("review -", game);
  await page.clock.install();
  await open(page, "play");
  await drop(page, "game.txt", game);
  await expect(page.locator("#review-result")).toBeVisible();
  await visit(page, "games");
  await expect(page.locator("#games-habits li").first()).toContainText("of all that your mistakes");
  await page.getByRole("link", { name: "Retry your mistakes" }).click();
  await expectBoard(page, mistakes[0].board);
  const due = page.locator("#practise-due");
  const allDue = (await due.textContent())!;
  await press(page, { left: "a", right: "d", up: "w", down: "s" }[mistakes[0].played as string]!);
  await expect(due).not.toHaveText(allDue);
  await page.clock.fastForward("02:00");
  await press(page, "r");
  await expect(due).toHaveText(allDue);
});

test("a formation is drilled from random positions, also with the worst tiles", async ({
  page,
}) => {
  await open(page, "practise?drill=L3");
  await expect(page).toHaveURL(/board=edc/);
  const first = await board(page);
  await click(page, "Next");
  await expect.poll(() => board(page)).not.toBe(first);
  await open(page, "practise?board=edc0b9a187654321");
  await page.getByLabel("worst new tiles").check();
  await press(page, "ArrowUp");
  await expect(page.locator("#practise-trail span")).toHaveCount(1);
});
