// Numbers and moves in words.

import type { Direction } from "./wasm/protocol.ts";

export const MOVE_NAMES: Record<Direction, string> = {
  left: "Left",
  right: "Right",
  up: "Up",
  down: "Down",
};

export function whole(number: number): string {
  return Math.round(number).toLocaleString("en");
}

export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function percent(share: number, decimals: number = 1): string {
  return `${(100 * share).toFixed(decimals)}%`;
}

/** Rounded down, so that a bound stays true. */
export function lowerBound(share: number): string {
  return percent(Math.floor(1000 * share) / 1000);
}
