// A move in words, for screen readers.

import { MOVE_NAMES } from "../format.ts";
import type { Direction, Scene } from "../wasm/protocol.ts";
import { placeOf } from "./board.ts";

export function describeMove(before: Scene, move: Direction, after: Scene): string {
  const slid = before.moves[move];
  if (!slid) return `${MOVE_NAMES[move]} is illegal.`;
  const cell = after.tiles.findIndex((tile, place) => tile !== slid.tiles[place]);
  const { row, column } = placeOf(after, cell);
  const points = slid.points ? `, ${slid.points} points` : "";
  const newTile = `New ${after.tiles[cell]} in row ${row + 1}, column ${column + 1}.`;
  return `${MOVE_NAMES[move]}${points}. ${newTile}${after.over ? " Game over." : ""}`;
}
