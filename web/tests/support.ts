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
  const printed = execFileSync(binary, [...line.split(" "), "--json"], { input, maxBuffer: 1e8 });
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

export async function savedGame(page: Page) {
  const download = page.waitForEvent("download");
  await click(page, "Save");
  return readFileSync(await (await download).path(), "utf8");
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
