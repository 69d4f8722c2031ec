import { readFileSync, writeFileSync } from "node:fs";
import { expect, open, press, test } from "./support.ts";

test("300 kB are enough to play, and the engine's absence is told", async ({ page }) => {
  const sizes: Promise<number>[] = [];
  page.on("response", (response) => {
    sizes.push(
      response
        .request()
        .sizes()
        .then(({ responseBodySize }) => responseBodySize),
    );
  });
  await page.route(/engine-|network/, (route) => route.abort());
  await open(page, "play?board=1100000000000000");
  await press(page, "ArrowLeft");
  await expect(page.locator("#play-score")).toHaveText("4");
  expect((await Promise.all(sizes)).reduce((sum, size) => sum + size)).toBeLessThan(300_000);
  await press(page, "i");
  await expect(page.locator("#notice")).toContainText("The engine could not be loaded");
});

test("a small board does not wait for the 4x4 network, whose download shows", async ({ page }) => {
  await page.route(/network4x4/, () => {});
  await open(page, "play?size=3x3");
  await press(page, "i");
  await expect(page.locator("#play-moves .best .figure")).toContainText("%");
  await page.locator("#play-size").selectOption("4x4");
  await expect(page.getByLabel("Loading the engine")).toBeVisible();
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test.beforeEach(async ({ page }) => {
    await open(page, "play?seed=1");
    await expect(page.locator("html")).toHaveAttribute("data-downloaded", "all");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  });

  test("the page opens, plays and judges offline", async ({ page, context }) => {
    await context.setOffline(true);
    await page.reload();
    await expect(page.locator("#view-play")).toBeVisible();
    await press(page, "ArrowLeft", "ArrowDown", "i");
    await expect(page.locator("#play-moves .best .figure")).toContainText("%");
    await open(page, "analyse?board=6540/1230/0001");
    await expect(page.locator("#analyse-moves .best .figure")).toContainText("%");
  });

  test("it can be installed", async ({ page, context }) => {
    const tools = await context.newCDPSession(page);
    const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
    // A test's context is a private window, in which nothing installs.
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  });

  test("a new release waits for the open tab", async ({ page }) => {
    const old = readFileSync("dist/offline.js", "utf8");
    try {
      writeFileSync("dist/offline.js", `${old}\n// Another release.`);
      await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
      const waiting = () =>
        page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting);
      await expect.poll(waiting).toBe(true);
      await page.reload();
      expect(await waiting()).toBe(true);
    } finally {
      writeFileSync("dist/offline.js", old);
    }
  });
});
