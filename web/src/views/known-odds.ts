// The odds that this tab has found. They only ever improve.

import { Store } from "../storage.ts";
import { DIRECTIONS, type Odds, type Position } from "../wasm/protocol.ts";

/** The oldest go first. */
const MOST_KEPT = 500;

export interface Known {
  odds: Odds;
  /** The largest budget that was spent to its end. */
  budget: number;
}

const store = new Store<{ known: [string, Known][] }>("odds", { known: [] }, "sessionStorage");
const all = new Map<string, Known>(store.load().known);

function keyOf({ board, spawns }: Position, target: number): string {
  return [board, spawns, target].join(" ");
}

export function knownOdds(position: Position, target: number): Known | undefined {
  return all.get(keyOf(position, target));
}

/** Takes in an answer that spent its `budget`, or with 0 one that is under way. Gives the surest. */
export function learnOdds(position: Position, odds: Odds, budget: number): Odds {
  const old = knownOdds(position, odds.target) ?? { odds, budget };
  const isSurer = budget > old.budget || (old.budget === 0 && doubt(odds) <= doubt(old.odds));
  const surest = structuredClone(isSurer ? odds : old.odds);
  // A proof stays true, whichever search found it.
  surest.positions = Math.max(odds.positions, old.odds.positions);
  for (const direction of DIRECTIONS) {
    const move = surest.moves[direction];
    if (!move) continue;
    move.at_least = Math.max(...[odds, old.odds].map((of) => of.moves[direction]?.at_least ?? 0));
    move.chance = Math.max(move.chance, move.at_least);
  }
  all.set(keyOf(position, odds.target), { odds: surest, budget: Math.max(budget, old.budget) });
  return surest;
}

export function storeOdds(): void {
  store.save({ known: [...all].slice(-MOST_KEPT) });
}
addEventListener("pagehide", storeOdds);

function doubt({ basis, ci95 }: Odds): number {
  if (basis === "exact") return 0;
  return ci95 ? ci95[1] - ci95[0] : 1;
}
