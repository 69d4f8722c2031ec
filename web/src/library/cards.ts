// The player's mistakes as cards to retry. One that is answered well comes back later and later.

import { Store } from "../storage.ts";
import type { Position, Review } from "../wasm/protocol.ts";

export interface Card {
  position: Position;
  /** The id of its game. */
  game: string;
  /** How many times in a row it was answered well. */
  streak: number;
  /** In milliseconds since 1970. */
  due: number;
}

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** The wait after each streak. A card that gets past the last is learned. */
const WAITS: number[] = [MINUTE, DAY, 3 * DAY, 10 * DAY, 30 * DAY];

/** More from one game would mostly be the same trouble again. */
const CARDS_OF_A_GAME = 10;

const store = new Store<{ cards: Card[] }>("cards", { cards: [] });

export function addCards(game: string, { mistakes, position }: Review): void {
  const { cards } = store.load();
  for (const { board } of mistakes.slice(0, CARDS_OF_A_GAME)) {
    if (cards.some((card) => card.position.board === board)) continue;
    cards.push({ position: { ...position, board }, game, streak: 0, due: Date.now() });
  }
  store.save({ cards });
}

export function dropCardsOf(game: string): void {
  store.save({ cards: store.load().cards.filter((card) => card.game !== game) });
}

/** Those that are not learned yet, the soonest first. */
export function waitingCards(): Card[] {
  const waiting = store.load().cards.filter(({ streak }) => streak < WAITS.length);
  return waiting.toSorted((one, other) => one.due - other.due);
}

export function dueCards(): Card[] {
  return waitingCards().filter(({ due }) => due <= Date.now());
}

export function answerCard(board: string, isRight: boolean): void {
  const { cards } = store.load();
  const card = cards.find(({ position }) => position.board === board);
  if (!card) return;
  card.streak = isRight ? card.streak + 1 : 0;
  card.due = Date.now() + (WAITS[card.streak] ?? 0);
  store.save({ cards });
}
