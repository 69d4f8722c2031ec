// The game that a tab is playing. Every change goes to the library at once, and none loses a game.

import { freshSeed, type Game } from "../wasm/game.ts";
import type { Direction, GameState } from "../wasm/protocol.ts";
import { addGame, BLANK, type Entry, fieldsOf, freshId, isEmpty, recordOf } from "./games.ts";
import { offerBest, settings } from "./settings.ts";

/** Moves that were taken back and then replaced stay as a game of their own, if there are more. */
const MOST_MOVES_OF_A_SLIP = 5;

export class OpenGame {
  id: string = "";
  entry: Entry = BLANK;
  state!: GameState;
  private readonly game: Game;

  constructor(game: Game) {
    this.game = game;
    if (this.open(settings.load().game)) return;
    // It is stored only once it is shown.
    this.state = game("start", { seed: freshSeed(), size: "4x4" });
    this.id = freshId();
  }

  get score(): number {
    return this.entry.pointsBefore + this.state.score;
  }

  /** Says whether the library has such a game to play. */
  open(id: string): boolean {
    const entry = recordOf(id).find(({ saved }) => saved && this.game("load", { saved }));
    if (!entry?.saved) return false;
    if (id !== this.id) this.dropIfEmpty();
    [this.id, this.entry] = [id, entry];
    this.state = this.game("load", { saved: entry.saved });
    return true;
  }

  /** Goes on with `state`, which the module now holds, as a new game. */
  begin(state: GameState, fields: Partial<Entry> = {}): void {
    this.dropIfEmpty();
    [this.id, this.entry] = [freshId(), { ...BLANK, aided: state.from_board, ...fields }];
    this.keep(state);
  }

  /** A copy of the open game, as it was after so many moves. */
  branch(moves: number): void {
    const state = this.game("undo", { count: Math.max(0, this.state.moves - moves) });
    this.begin(state, { aided: true, pointsBefore: this.entry.pointsBefore });
  }

  step(moves: Direction[]): void {
    const redo = [...this.entry.redo];
    if (moves.every((move) => move === redo.pop())) {
      return this.keep(this.game("step", { moves }), { redo });
    }
    if (this.entry.redo.length > MOST_MOVES_OF_A_SLIP) this.keepTakenBackLine();
    this.keep(this.game("step", { moves }), { redo: [] });
  }

  /** Says whether there was a move to take back. */
  undo(): boolean {
    const { last } = this.state;
    if (!last) return false;
    this.keep(this.game("undo", { count: 1 }), { redo: [...this.entry.redo, last], aided: true });
    return true;
  }

  keep(state: GameState = this.state, changes: Partial<Entry> = {}): void {
    const stored = recordOf(this.id).find();
    // Another tab has moved in this game first, so the two go their own ways.
    if (stored && stored.saved !== this.entry.saved) this.id = freshId();
    this.entry = { ...this.entry, ...stored, redo: this.entry.redo, ...changes };
    if (stored?.saved !== state.saved) Object.assign(this.entry, fieldsOf(state));
    this.state = state;
    recordOf(this.id).save(this.entry);
    if (settings.load().game !== this.id) settings.change({ game: this.id });
    if (!this.entry.aided) offerBest(this.entry.size, this.score);
  }

  private keepTakenBackLine(): void {
    const { redo } = this.entry;
    const whole = this.game("step", { moves: redo.toReversed() });
    addGame({ ...this.entry, ...fieldsOf(whole), redo: [] });
    this.game("undo", { count: redo.length });
  }

  private dropIfEmpty(): void {
    const stored = recordOf(this.id).find();
    if (stored && isEmpty(stored)) recordOf(this.id).remove();
  }
}
