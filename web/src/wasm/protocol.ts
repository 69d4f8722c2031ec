// What the two modules are asked, and what they answer. `crates/tfe-web` is the other side.

export const DIRECTIONS = ["left", "right", "up", "down"] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** Something for each move, or null where it is illegal. */
export type ByMove<T> = Record<Direction, T | null>;

export interface Position {
  /** Exponent digits. */
  board: string;
  /** The rule for new tiles, unless it is the standard one. */
  spawns?: string;
}

/** A tile's cell before a move, and after it. */
export type Slide = [from: number, to: number];

/** All that is needed to draw a position and its moves. */
export interface Scene {
  position: Position;
  size: string;
  rows: number;
  columns: number;
  /** In reading order, with 0 for an empty cell. */
  tiles: number[];
  largest: number;
  /** Every tile that a cell may hold. */
  allowed: number[];
  new_tiles: number[];
  /** The tile that wins the game. */
  winning: number;
  /** Whether the rules are the original's, which odds need. */
  standard: boolean;
  over: boolean;
  moves: ByMove<{ position: Position; tiles: number[]; points: number; slides: Slide[] }>;
}

export interface GameState {
  scene: Scene;
  score: number;
  moves: number;
  seed: string;
  last: Direction | null;
  /** Whether it began on a given board. */
  from_board: boolean;
  /** The whole game, as the command line saves it. */
  saved: string;
}

/** The judge's view of a position that has a move. */
export interface Hint {
  best: Direction;
  /** From 0 to 1. */
  outlooks: ByMove<number>;
  /** The tile that they are chances of, or null if they are no chances. */
  goal: number | null;
  /** The same with the tiles that it is to stand beside, such as "1024+512". */
  goal_name: string | null;
  /** Words that can follow "the figure is". */
  meaning: string;
}

export interface Odds {
  target: number;
  best: Direction | null;
  moves: ByMove<{ chance: number; at_least: number }>;
  basis: "estimated" | "exact" | "solved" | "played";
  games: number;
  ci95: [number, number] | null;
  positions: number;
}

export const GRADES = ["best", "good", "inaccuracy", "mistake", "blunder"] as const;
export type Grade = (typeof GRADES)[number];

/** Some moves, each with the board after its new tile. */
export type Line = { move: Direction; board: string }[];

/** All mistakes of one kind. */
export interface Habit {
  text: string;
  count: number;
  cost: number;
}

/** As in `tfe review --json`. */
export interface Step {
  move: number;
  board: string;
  played: Direction;
  best: Direction;
  outlook: number;
  loss: number;
  grade: Grade;
  basis: string;
  goal: number | null;
  outlooks: ByMove<number>;
  /** Only a mistake has these. */
  why?: string;
  lines?: { played: Line; best: Line };
}

export interface Stage {
  goal: number;
  name: string;
  made: boolean;
  first_move: number;
  last_move: number;
}

export interface Review {
  /** The last one. */
  position: Position;
  score: number;
  over: boolean;
  accuracy: number;
  size: string;
  largest: number;
  /** In words, if the game is over and the figures are chances. */
  luck: string | null;
  habits: Habit[];
  /** Before each move. */
  scores: number[];
  stages: Stage[];
  /** Worst first. */
  mistakes: Step[];
  steps: Step[];
  /** For each basis, words that can follow "the outlook is". */
  scales: Record<string, string>;
}

interface Call<Request, Reply, Progress = never> {
  request: Request;
  reply: Reply;
  progress: Progress;
}

export interface GameCalls {
  sizes: Call<object, string[]>;
  describe: Call<{ position: Position }, Scene>;
  edit: Call<{ position: Position; cell: number; tile: number }, Scene>;
  clear: Call<{ position: Position }, Scene>;
  start: Call<{ seed: string; size: string }, GameState>;
  start_from: Call<{ seed: string; position: Position }, GameState>;
  load: Call<{ saved: string }, GameState>;
  step: Call<{ moves: Direction[] }, GameState>;
  undo: Call<{ count: number }, GameState>;
}

export interface EngineCalls {
  read: Call<{ text: string; size: string; exponents: boolean }, Position>;
  hint: Call<{ position: Position }, Hint | null>;
  line: Call<{ position: Position; first: Direction }, Line>;
  worst: Call<{ position: Position; played: Direction }, Position>;
  drill: Call<{ position: Position; seed: number }, Position>;
  play: Call<{ saved: string; count: number; strategy?: string }, Direction[]>;
  odds: Call<
    { position: Position; target: number | null; budget: number },
    Odds,
    { share: number; odds: Odds }
  >;
  review: Call<{ size: string; exponents: boolean }, Review, number>;
  judge: Call<
    { position: Position; played: Direction; board: string },
    { step: Step; stage: Stage | null }
  >;
}

/** With `needs`, the network for that size must be supplied, and the request sent again. */
export type Answer = { reply: unknown } | { error: string } | { needs: string };

/** A module sends any amount of progress, and then an answer. */
export type Message = { progress: unknown } | Answer;

/** What a worker is sent. */
export interface Job {
  module: WebAssembly.Module;
  request: object;
  file?: Uint8Array;
}
