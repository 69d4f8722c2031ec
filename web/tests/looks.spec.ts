// Each view on a phone and a desktop, light and dark. The screenshots are left in test-results.

import { AxeBuilder } from "@axe-core/playwright";
import { drop, expect, listOfBoards, open, press, test } from "./support.ts";

const SCREENS = { phone: { width: 360, height: 740 }, desktop: { width: 1280, height: 800 } };

for (const [screen, viewport] of Object.entries(SCREENS)) {
  for (const colorScheme of ["light", "dark"] as const) {
    test(`every view fits a ${screen} and is accessible, in ${colorScheme}`, async ({ page }) => {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      const inspect = async (view: string, ready: string) => {
        await expect(page.locator(ready)).toBeVisible();
        await page.screenshot({
          path: `test-results/${view}-${screen}-${colorScheme}.png`,
          fullPage: true,
        });
        expect(await page.evaluate(() => document.body.scrollWidth)).toBeLessThanOrEqual(
          viewport.width,
        );
        const { violations } = await new AxeBuilder({ page }).analyze();
        expect(
          violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        ).toEqual([]);
      };
      await open(page, "play?board=ba98456732100000&seed=1");
      await press(page, "i");
      await inspect("play", "#play-moves .best");
      await open(page, "analyse?board=gedc89ab70000012");
      await expect(page.locator("#analyse-moves .best")).toBeVisible();
      await press(page, "Escape");
      await inspect("analyse", "#analyse-moves .best");
      await drop(page, "game.txt", listOfBoards("--seed 4 -s expectimax:depth=1"));
      await inspect("review", "#review-result");
      for (const part of ["board", "forward", "verdict"]) {
        await expect(page.locator(`#review-${part}`)).toBeInViewport({ ratio: 1 });
      }
      await open(page, "practise?board=edcb789a00120001");
      await press(page, "ArrowLeft", "ArrowUp", "ArrowDown");
      await inspect("practise", "#practise-trail span:first-child");
      await open(page, "games");
      await inspect("games", "#games-findings");
    });
  }
}

test("the keyboard alone leads to every view", async ({ page }) => {
  await open(page, "play");
  for (const view of ["play", "analyse", "review", "practise", "games"]) {
    await press(page, "Tab", "Enter");
    await expect(page.locator(`#view-${view}`)).toBeVisible();
  }
});
