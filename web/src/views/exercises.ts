// What there is to practise.

import { address } from "../address.ts";
import { element, make, setText } from "../dom.ts";
import { counted } from "../format.ts";
import { dueCards, waitingCards } from "../library/cards.ts";
import { miniature } from "../parts/miniature.ts";
import type { Game } from "../wasm/game.ts";

/** Each is about fifty moves from its tile. */
export const ENDGAMES: Record<string, string> = {
  "To 2048": "a987123400120001",
  "To 8192": "cba9237800120001",
  "Lost corner": "1cba278900120001",
  "To 16384": "dcba278900120001",
  "To 32768": "edcb789a00120001",
  "To 65536": "fedc89ab70000012",
};

/** By the names that players have for them. A drill begins some random moves later. */
export const FORMATIONS: Record<string, string> = {
  "444": "edcb000000000011",
  "4431": "edc0b00000000011",
  LL: "ed00bc0000000011",
  "4421": "edc0ab0000000011",
  L3: "edc09ab000000011",
  "442": "edcb009a00000011",
};

export function listExercises(game: Game): void {
  const link = (name: string, board: string, href: string): HTMLElement => {
    const { tiles, columns } = game("describe", { position: { board } });
    return Object.assign(make("a", "endgame", miniature(tiles, columns), name), { href });
  };
  for (const [name, board] of Object.entries(ENDGAMES)) {
    element("practise-list").append(link(name, board, address("practise", { board })));
  }
  for (const [drill, board] of Object.entries(FORMATIONS)) {
    element("practise-drills").append(link(drill, board, address("practise", { drill })));
  }
}

export function showCardCount(): void {
  const [due, [soonest]] = [dueCards().length, waitingCards()];
  const when =
    soonest &&
    new Date(soonest.due).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  const later = when ? `The next comes back on ${when}.` : "Review a game, and they appear here.";
  element("practise-cards").hidden = due === 0;
  setText("practise-due", due ? `${counted(due, "mistake")} to retry.` : `None is due. ${later}`);
}
