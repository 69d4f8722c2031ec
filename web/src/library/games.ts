// The games on this device. Each has a record of its own, so that no tab writes over another's.

import { namesAfter, Store } from "../storage.ts";
import type { Direction, GameState, Habit } from "../wasm/protocol.ts";

const PREFIX = "game.";

export interface Entry {
  name: string;
  /** As the command line saves it. It is empty for an imported file, which lies on the shelf. */
  saved: string;
  /** The moves that were taken back, the next one last. */
  redo: Direction[];
  size: string;
  /** Those of the game that it branched from at a board. They count toward its score. */
  pointsBefore: number;
  score: number;
  moves: number;
  largest: number;
  over: boolean;
  /** Whether it had a hint, the computer's move, an undo or a given board. */
  aided: boolean;
  /** In milliseconds since 1970. */
  changed: number;
  /** From its latest review. */
  findings: { accuracy: number; habits: Habit[] } | null;
}

export const BLANK: Entry = {
  name: "",
  saved: "",
  redo: [],
  size: "4x4",
  pointsBefore: 0,
  score: 0,
  moves: 0,
  largest: 0,
  over: false,
  aided: false,
  changed: 0,
  findings: null,
};

export function recordOf(id: string): Store<Entry> {
  return new Store(PREFIX + id, BLANK);
}

export function freshId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/** The fields that follow from the game itself. */
export function fieldsOf({ saved, scene, score, moves }: GameState): Partial<Entry> {
  const { size, largest, over } = scene;
  return { saved, size, score, moves, largest, over, changed: Date.now() };
}

/** Gives its id. */
export function addGame(fields: Partial<Entry>): string {
  const id = freshId();
  recordOf(id).save({ ...BLANK, changed: Date.now(), ...fields });
  return id;
}

/** Does nothing to a game that has been deleted. */
export function changeGame(id: string, changes: Partial<Entry>): void {
  if (recordOf(id).find()) recordOf(id).change(changes);
}

export function isEmpty({ saved, moves, redo }: Entry): boolean {
  return saved !== "" && moves === 0 && redo.length === 0;
}

/** Those with a move, the latest first. */
export function allGames(): [id: string, entry: Entry][] {
  const games = namesAfter(PREFIX).flatMap((id): [string, Entry][] => {
    const entry = recordOf(id).find();
    return entry && !isEmpty(entry) ? [[id, entry]] : [];
  });
  return games.toSorted(([, one], [, other]) => other.changed - one.changed);
}

export function nameOf({ name, size, changed }: Entry): string {
  const day = new Date(changed).toLocaleDateString("en", { dateStyle: "medium" });
  return name || `${size} game of ${day}`;
}
