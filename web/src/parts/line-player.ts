// Plays a few moves out on a board.

import type { Game } from "../wasm/game.ts";
import type { Line, Position } from "../wasm/protocol.ts";
import type { Board } from "./board.ts";

/** In milliseconds. */
const TIME_FOR_A_MOVE = 800;

export class LinePlayer {
  private readonly game: Game;
  private readonly board: Board;
  private timers: number[] = [];

  constructor(game: Game, board: Board) {
    this.game = game;
    this.board = board;
  }

  /** `done` is called a little after the last move, unless it is stopped before. */
  play(start: Position, line: Line, done: () => void): void {
    this.stop();
    const frames = [{ board: start.board, move: undefined }, ...line].map(
      ({ board, move }, place) =>
        (): void => {
          this.board.show(this.game("describe", { position: { ...start, board } }), move);
          this.board.point(line[place]?.move ?? null);
        },
    );
    const times = (frame: () => void, place: number): number =>
      window.setTimeout(frame, place * TIME_FOR_A_MOVE);
    this.timers = [...frames.map(times), times(done, frames.length + 1)];
  }

  stop(): void {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
  }
}
