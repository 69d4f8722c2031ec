// The part of the address after `#`, such as `analyse?board=fedc89ab70000012`. It reaches no server.

import type { Position } from "./wasm/protocol.ts";

export type ViewName = "play" | "analyse" | "review" | "practise";

/** Longer than any that the page writes. */
const LONGEST_ADDRESS = 1000;

export function readAddress(): { name: string; query: URLSearchParams } {
  if (location.hash.length > LONGEST_ADDRESS) {
    throw new Error(`An address is at most ${LONGEST_ADDRESS} characters after its #.`);
  }
  const [name = "", query] = location.hash.slice(1).split("?");
  return { name, query: new URLSearchParams(query) };
}

export function address(name: ViewName, values: Position | Record<string, string> = {}): string {
  const query = new URLSearchParams({ ...values }).toString();
  return query ? `#${name}?${query}` : `#${name}`;
}

export function positionIn(query: URLSearchParams): Position | undefined {
  const [board, spawns] = [query.get("board"), query.get("spawns")];
  if (board === null) return undefined;
  return spawns === null ? { board } : { board, spawns };
}
