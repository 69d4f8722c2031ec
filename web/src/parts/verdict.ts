// A judged move, in words.

import { make } from "../dom.ts";
import { chance, MOVE_NAMES } from "../format.ts";
import type { Grade, Step } from "../wasm/protocol.ts";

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

/** `goalName` is that of the step's stage. */
export function verdict({ played, best, outlook, loss, goal }: Step, goalName?: string): string {
  const scale = goal ? `the chance of ${goalName ?? goal}` : "the board's rating";
  const figure = (share: number): string => (goal ? chance(share) : share.toFixed(3));
  const [before, after] = [figure(outlook), figure(outlook - loss)];
  if (before === after) return `${MOVE_NAMES[played]} kept ${scale} at ${before}.`;
  return `${MOVE_NAMES[played]} cut ${scale} from ${before} to ${after}. ${MOVE_NAMES[best]} was best.`;
}
