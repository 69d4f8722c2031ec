import { click, expect, expectBoard, open, press, test, tfe } from "./support.ts";

test("a pasted board gets the command line's odds, and an address that can be shared", async ({
  page,
}) => {
  await open(page, "analyse");
  await page
    .getByRole("textbox")
    .fill(
      "Score: 9\n| 1024 | 512 | 256 | 128 |\n| 8 | 16 | 32 | 64 |\n| 4 | 8 | 4 | 2 |\n| 2 | 16 | 8 | |",
    );
  await click(page, "Show");
  await expectBoard(page, "a987345623211430");
  const { moves } = tfe("hint a987345623211430 --target next --budget 4e6");
  await expect(page.locator("#analyse-progress")).toBeHidden();
  const shown = await page.locator("#analyse-moves .figure").allTextContents();
  expect(shown[0]).toBe("illegal");
  expect(parseFloat(shown[1]!)).toBeCloseTo(100 * moves.right.chance, 0);
  expect(parseFloat(shown[3]!)).toBeCloseTo(100 * moves.down.chance, 0);

  const other = await page.context().newPage();
  await other.goto(page.url());
  await expectBoard(other, "a987345623211430");
});

test("odds come while the search goes on, and it can be stopped", async ({ page }) => {
  await open(page, "analyse?board=fedc89ab70000012");
  await expect(page.locator("#analyse-meaning")).toContainText("reaching 65536");
  await click(page, "Stop");
  await expect(page.locator("#analyse-status")).toContainText("Stopped early");
  await expect(page.locator("#analyse-moves .best .figure")).toContainText("%");
});

test("no figure stands under the heading of another scale", async ({ page }) => {
  await open(page, "analyse?board=6540/1230/0001");
  const { best, moves } = tfe("hint --size 3x4 6540/1230/0001");
  const figure = page.locator("#analyse-moves .best .figure");
  await expect(figure).toHaveText(moves[best].value.toFixed(3));
  await expect(page.getByText("Odds of")).toBeHidden();

  // The hint is about 2048, and comes long before the odds.
  await open(page, "analyse?board=5100000000000000&target=65536");
  await expect(figure).toContainText("%");
  expect(await page.locator("#analyse-meaning").textContent()).toContain("reaching 65536");
});

test("cells can be edited, and Back takes back", async ({ page }) => {
  await open(page, "analyse?board=1100000000000000");
  await press(page, "e");
  await page.getByLabel("Row 4, column 4").selectOption("131072");
  await expectBoard(page, "110000000000000h");
  await page.goBack();
  await expectBoard(page, "1100000000000000");
});

test("a bad board gets the library's message, as text", async ({ page }) => {
  await open(page, "analyse?board=<img src=x>");
  await expect(page.locator("#notice")).toContainText("'<'");
  await page.getByRole("textbox").fill("2 4 8 16 / 3 0 0 0 / 0 0 0 0 / 0 0 0 0");
  await click(page, "Show");
  await expect(page.locator("#analyse-form .fault")).toContainText("not a tile");
  await expect(page.locator("img")).toHaveCount(0);
});
