import { click, expect, expectBoard, open, press, test, tfe } from "./support.ts";

test("a pasted board gets the command line's odds, and an address that can be shared", async ({
  page,
}) => {
  await open(page, "analyse");
  await page
    .getByRole("textbox")
    .fill(
      "Score: 9\n| 32768 | | 2 | 8192 |\n| 4096 | 32 | 16384 | 128 |\n| 64 | 32768 | 512 | |\n| 1024 | 4 | 256 | 2048 |",
    );
  await click(page, "Show");
  await expectBoard(page, "f01dc5e76f90a28b");
  const { moves } = tfe("hint f01dc5e76f90a28b --target next --budget 4e6");
  await expect(page.locator("#analyse-status")).toContainText(/perfect play/);
  const shown = await page.locator("#analyse-moves .figure").allTextContents();
  expect(parseFloat(shown[2]!)).toBeCloseTo(100 * moves.up.chance, 0);
  expect(parseFloat(shown[3]!)).toBeCloseTo(100 * moves.down.chance, 0);

  const other = await page.context().newPage();
  await other.goto(page.url());
  await expectBoard(other, "f01dc5e76f90a28b");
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
  const { best, chances } = tfe("hint --size 3x4 6540/1230/0001").advice;
  const figure = page.locator("#analyse-moves .best .figure");
  await expect(figure).toHaveText(`${(100 * chances[best]).toFixed(1)}%`);
  await expect(page.getByText("Odds of")).toBeHidden();
  await open(page, "analyse?board=65400/12300/00010/00000/00000");
  await expect(figure).toHaveText(/^[01]\.\d{3}$/);

  // The hint is about 2048, and comes long before the odds.
  await open(page, "analyse?board=5100000000000000&target=65536");
  await expect(figure).toContainText("%");
  expect(await page.locator("#analyse-meaning").textContent()).toContain("reaching 65536");
});

test("cells can be edited, and Back takes back", async ({ page }) => {
  await open(page, "analyse?board=1100000000000000");
  await press(page, "e");
  await page.getByLabel("Row 4, column 4").click();
  await click(page, "131072");
  await click(page, "Done");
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

test("moves grow a tree, which a reload keeps with its odds", async ({ page }) => {
  await open(page, "analyse?board=f01dc5e76f90a28b");
  await expect(page.locator("#analyse-status")).toContainText(/perfect play/);
  const figures = await page.locator("#analyse-moves .figure").allTextContents();
  await click(page, "Choose new tiles");
  await press(page, "ArrowRight");
  await click(page, "4");
  await expectBoard(page, "2f1dc5e706f9a28b");
  await click(page, "Step back");
  await click(page, "Choose new tiles");
  await press(page, "ArrowDown", "u");
  await expect(page).toHaveURL(/f01dc5e76f90a28b/);
  await page.reload();
  await expect(page.locator("#analyse-tree .chip")).toHaveCount(3);
  await expect(page.locator("#analyse-moves .figure")).toHaveText(figures);
  await expect(page.locator("#analyse-progress")).toBeHidden();
  await page.locator("#analyse-tree").getByLabel("1. Right").click();
  await expectBoard(page, "2f1dc5e706f9a28b");
  await page.locator("#analyse-line .chip").first().click();
  await expect(page.locator("#analyse-tree .chip")).toHaveCount(4);
});
