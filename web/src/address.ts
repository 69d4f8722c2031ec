// The part of the address after `#`, such as `analyse?board=fedc89ab70000012`. It reaches no server.

import type { Position } from "./wasm/protocol.ts";

export type ViewName = "play" | "analyse" | "review" | "practise" | "games";

/** Longer than any that the page writes. */
const LONGEST_ADDRESS = 1000;

export function readAddress(): { name: string; query: URLSearchParams } {
  if (location.hash.length > LONGEST_ADDRESS) {
    throw new Error(`An address is at most ${LONGEST_ADDRESS} characters after its #.`);
  }
  const [name = "", query] = location.hash.slice(1).split("?");
  return { name, query: new URLSearchParams(query) };
}

export function address(name: ViewName, values: object = {}): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== "");
  const query = new URLSearchParams(given).toString();
  return query ? `#${name}?${query}` : `#${name}`;
}

export function positionIn(query: URLSearchParams): Position | undefined {
  const [board, spawns] = [query.get("board"), query.get("spawns")];
  if (board === null) return undefined;
  return spawns === null ? { board } : { board, spawns };
}

/** A whole number from 0 up, if the address gives one. */
export function countIn(query: URLSearchParams, name: string): number | undefined {
  const text = query.get(name) ?? "";
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

/** In milliseconds. WebKit refuses more than 100 changes in 10 s. */
const BETWEEN_CHANGES = 120;

let lastChange: number = -Infinity;
let deferred: number | undefined;
addEventListener("hashchange", () => clearTimeout(deferred));

/** Makes the address say what is shown. With "push", Back returns to what it said before. */
export function showAddress(hash: string, way: "push" | "replace" = "replace"): void {
  clearTimeout(deferred);
  if (hash === location.hash) return;
  const wait = lastChange + BETWEEN_CHANGES - performance.now();
  if (wait > 0) deferred = window.setTimeout(() => showAddress(hash, way), wait);
  else replaceLink(hash, way);
}

/** The same at once, for a link that must not be followed twice. */
export function replaceLink(hash: string, way: "push" | "replace" = "replace"): void {
  lastChange = performance.now();
  history[`${way}State`](null, "", hash);
}
