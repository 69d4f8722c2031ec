// What the tests share: a page that fails on any fault or outside request, and the command line.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().includes(baseURL!)) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export function tfe(line: string, input?: string) {
  const binary = process.env["TFE"] ?? "../target/debug/tfe";
  const printed = execFileSync(binary, [...line.split(" "), "--json"], {
    input,
    maxBuffer: 1e8,
    env: { ...process.env, TFE_CACHE_DIR: "../target/tmp/tables" },
  });
  return JSON.parse(printed.toString());
}

/** The board that is on view, in exponent digits, as a screen reader meets it. */
export async function board(page: Page) {
  const cells = await page.getByRole("cell").allTextContents();
  return cells.map((cell) => (cell === "empty" ? 0 : Math.log2(+cell)).toString(36)).join("");
}

export async function expectBoard(page: Page, digits: string) {
  await expect.poll(() => board(page)).toBe(digits.replaceAll("/", ""));
}

export async function open(page: Page, address: string) {
  await page.goto(`#${address}`);
  await expect(page.locator(`#view-${address.split("?")[0]}`)).toBeVisible();
}

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function click(page: Page, name: string) {
  await page.getByRole("button", { name, exact: true }).click();
}

export async function visit(page: Page, view: string) {
  await page.locator(`#tab-${view}`).click();
  await expect(page.locator(`#view-${view}`)).toBeVisible();
}

export const ROUND = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"];

/** The latest game of the library, as it is exported. It ends in the view Play. */
export async function savedGame(page: Page) {
  await visit(page, "games");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export" }).first().click();
  const text = readFileSync(await (await download).path(), "utf8");
  await visit(page, "play");
  return text;
}

export async function autoplay(page: Page) {
  await page.getByText("Undo, hints and more").click();
  await page.getByLabel("Autoplay speed").fill("9");
  await click(page, "Autoplay");
}

/** The boards of a game that the command line plays. */
export function listOfBoards(flags: string): string {
  const { steps } = tfe(`replay ${flags}`);
  return steps.map((step: { board: string }) => step.board).join("\n");
}

export async function drop(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}
