import {
  click,
  drop,
  expect,
  expectBoard,
  listOfBoards,
  open,
  press,
  test,
  tfe,
} from "./support.ts";

test("a dropped game is reviewed as by the command line, and can be played on", async ({
  page,
}) => {
  const game = listOfBoards("--seed 2 -s greedy --board edc29ab112100010");
  const { accuracy, mistakes, steps, board } = tfe("review -", game);
  await open(page, "play");
  await drop(page, "<b>game</b>.txt", game);
  await expect(page.locator("#review-accuracy")).toHaveText(`${(100 * accuracy).toFixed(1)}%`);
  await expect(page.locator("#review-name")).toContainText("<b>game</b>.txt");
  await expect(page.locator("#review-marks .mark")).toHaveCount(mistakes.length);
  await expectBoard(page, mistakes[0].board);

  await expect(page.locator("#review-why")).toHaveText(mistakes[0].why);
  await page.locator("#review-show-best").click();
  await expectBoard(page, mistakes[0].lines.best[0].board);

  await press(page, "End");
  await expectBoard(page, board);
  await press(page, "ArrowLeft");
  await expectBoard(page, steps.at(-1).board);
  const inOrder = steps.filter((step: { why?: string }) => step.why);
  await press(page, "ArrowUp");
  await expectBoard(page, inOrder.at(-1).board);
  await page.getByLabel("Place in the game").fill("3");
  await expectBoard(page, steps[3].board);
  await expect(page).toHaveURL(/move=3$/);
  // The review is kept, so it needs no engine.
  await page.route(/worker-/, (route) => route.abort());
  await page.reload();
  await expectBoard(page, steps[3].board);
  await page.getByRole("link", { name: "Play on from here" }).click();
  await expect(page.locator("#view-play")).toBeVisible();
  await expectBoard(page, steps[3].board);
});

test("a file that breaks the rules gets the library's message", async ({ page }) => {
  await open(page, "review");
  const buffer = Buffer.from("1100000000000000\n2000000000000001\n5000000000000001\n");
  await page
    .getByLabel("Open a game")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
  await expect(page.locator("#review-fault")).toContainText("a.txt: move 2, to line 3: no move");
});

test("a review can be stopped", async ({ page }) => {
  // The engine never arrives, so the work is still under way at the click.
  await page.route(/engine-/, () => {});
  await open(page, "review");
  await page.getByRole("link", { name: "Review my game" }).click();
  await click(page, "Stop");
  await expect(page.locator("#review-work")).toBeHidden();
});
