// A judged move, in words and as figures.

import { make } from "../dom.ts";
import { MOVE_NAMES, percent } from "../format.ts";
import type { Direction, Grade, Step } from "../wasm/protocol.ts";
import type { Figure, Ratings } from "./move-list.ts";

export const GRADE_NAMES: Record<Grade, string> = {
  best: "Best",
  good: "Good",
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder",
};

export function badge(grade: Grade): HTMLElement {
  return make("span", `badge grade-${grade}`, GRADE_NAMES[grade]);
}

export function verdict({ played, best, outlook, loss, goal }: Step): string {
  const scale = goal ? `the chance of ${goal}` : "the outlook";
  const [before, after] = [percent(outlook), percent(outlook - loss)];
  if (before === after) return `${MOVE_NAMES[played]} kept ${scale} at ${before}.`;
  return `${MOVE_NAMES[played]} cut ${scale} from ${before} to ${after}. ${MOVE_NAMES[best]} was best.`;
}

export function ratingsByStep({ played, best, outlooks }: Step): Ratings {
  return {
    best,
    played,
    figure(direction: Direction): Figure | undefined {
      const share = outlooks[direction];
      return share === null ? undefined : { text: percent(share, 2), share };
    },
  };
}
