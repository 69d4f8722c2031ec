import { expect, expectBoard, open, press, test } from "./support.ts";

test("each move is graded, and one key starts again", async ({ page }) => {
  await open(page, "practise");
  await page.getByRole("link", { name: "To 65536" }).click();
  await expectBoard(page, "fedc89ab70000012");
  await press(page, "ArrowDown");
  await expect(page.locator("#practise-grade")).toHaveText("Blunder");
  await expect(page.locator("#practise-verdict")).toContainText("Down cut the chance of 65536");
  await press(page, "r");
  await expectBoard(page, "fedc89ab70000012");
  await expect(page.locator("#practise-grade")).toHaveText("Your move");
});

test("a board with no room for a larger tile is still graded", async ({ page }) => {
  await open(page, "practise?board=9100/0000");
  await press(page, "ArrowDown");
  await expect(page.locator("#practise-verdict")).toContainText("the outlook");
});

test("any position can be practised, up to its tile", async ({ page }) => {
  await open(page, "practise?board=aa00000000000001");
  await press(page, "ArrowLeft");
  await expect(page.getByRole("heading", { name: "You made 2048!" })).toBeVisible();
});
