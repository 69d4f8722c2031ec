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

/** A chance that is not certain never reads as 0% or 100%. */
export function chance(share: number): string {
  if (share > 0.99995 && share < 1) return ">99.99%";
  if (share < 0.0005 && share > 0) return "<0.1%";
  return percent(share, share > 0.99 && share < 1 ? 2 : 1);
}

export function sentence(words: string): string {
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}
