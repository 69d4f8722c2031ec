// What the player has chosen and achieved, across all games.

import { Store } from "../storage.ts";

interface Settings {
  /** The id of the game that was played last. */
  game: string;
  /** The best score of an unaided game, by the board's size. */
  bests: Record<string, number>;
  hints: boolean;
  /** The notch of autoplay's slider. */
  speed: number;
  tools: boolean;
}

export const settings: Store<Settings> = new Store<Settings>("settings", {
  game: "",
  bests: {},
  hints: false,
  speed: 3,
  tools: false,
});

export function offerBest(size: string, score: number): void {
  const { bests } = settings.load();
  if (score > (bests[size] ?? 0)) settings.change({ bests: { ...bests, [size]: score } });
}
