// Play: a game that is kept between visits.

import { address, positionIn } from "../address.ts";
import { button, element, find, make, setAvailable } from "../dom.ts";
import { counted, whole } from "../format.ts";
import { announce, clearNotice } from "../notice.ts";
import { Board } from "../parts/board.ts";
import { Hinter } from "../parts/hinter.ts";
import { MoveList, ratingsOf } from "../parts/move-list.ts";
import { describeMove } from "../parts/speech.ts";
import { Store } from "../storage.ts";
import type { View } from "../view.ts";
import { freshSeed, type Game } from "../wasm/game.ts";
import type { Direction, GameState, Hint, Scene } from "../wasm/protocol.ts";
import { Autoplay, DEFAULT_NOTCH } from "./autoplay.ts";

type Kept = {
  game: string;
  /** The game that this one replaced, which Undo brings back. */
  previous: string;
  best: number;
  hints: boolean;
  speed: number;
};

const NOTHING_KEPT: Kept = { game: "", previous: "", best: 0, hints: false, speed: DEFAULT_NOTCH };

export class Play implements View {
  readonly keys: Record<string, () => void> = {
    u: () => this.undo(),
    backspace: () => this.undo(),
    n: () => this.startAfresh(),
    i: () => this.toggleHints(),
    "?": () => this.toggleHints(),
    p: () => this.autoplay.toggle(),
    " ": () => this.autoplay.toggle(),
    escape: () => this.autoplay.stop(),
    "+": () => this.autoplay.changeSpeed(1),
    "-": () => this.autoplay.changeSpeed(-1),
  };

  private readonly game: Game;
  private readonly store: Store<Kept> = new Store("play", NOTHING_KEPT);
  private readonly board: Board = new Board(element("play-board"), (way) => this.steer(way));
  private readonly moves: MoveList = new MoveList(element("play-moves"), (way) => this.steer(way));
  private readonly hinter: Hinter = new Hinter((scene, hint) => this.showHint(scene, hint));
  private readonly size: HTMLSelectElement = find("play-size", HTMLSelectElement);
  private readonly autoplay: Autoplay;
  private kept!: Kept;
  private state!: GameState;

  constructor(game: Game) {
    this.game = game;
    this.size.append(...game("sizes", {}).map((size) => new Option(size)));
    this.restore();
    this.autoplay = new Autoplay(
      {
        state: () => this.state,
        step: (moves) => this.step(moves),
        speedChanged: () => this.keep({ speed: this.autoplay.notch }),
      },
      this.kept.speed,
    );
    button("play-new", () => this.startAfresh());
    button("play-again", () => this.startAfresh());
    button("play-undo", () => this.undo());
    button("play-hints", () => this.toggleHints());
    button("play-save", () => this.saveAsFile());
    this.size.addEventListener("change", () => this.startAfresh());
    // Follow the game in another tab, or the next move here would write over it.
    addEventListener("storage", ({ key }) => {
      if (key !== this.store.key) return;
      this.autoplay.stop();
      this.restore();
    });
  }

  /** The game as the command line saves it. */
  get saved(): string {
    return this.state.saved;
  }

  enter(query: URLSearchParams): void {
    // Once started, the game lives in the store. Otherwise a reload would start it again.
    history.replaceState(null, "", address("play"));
    const [position, seed] = [positionIn(query), query.get("seed")];
    if (position) this.replace(this.game("start_from", { position, seed: seed ?? freshSeed() }));
    else if (seed) this.replace(this.game("start", { seed, size: query.get("size") ?? "4x4" }));
    else this.keep({ game: this.state.saved });
  }

  leave(): void {
    this.autoplay.stop();
  }

  steer(direction: Direction): void {
    this.autoplay.stop();
    const before = this.state.scene;
    if (before.moves[direction]) {
      this.step([direction]);
      // Only the player's own moves raise the best score.
      if (this.state.score > this.kept.best) this.keep({ best: this.state.score });
      this.showScores();
    }
    announce(describeMove(before, direction, this.state.scene));
  }

  private restore(): void {
    this.kept = this.store.load(({ game }) => game && this.game("load", { saved: game }));
    const { game: saved } = this.kept;
    const start = { seed: freshSeed(), size: "4x4" };
    this.show(saved ? this.game("load", { saved }) : this.game("start", start));
  }

  private step(moves: Direction[]): void {
    this.update(this.game("step", { moves }), moves.length === 1 ? moves[0] : undefined);
  }

  private undo(): void {
    this.autoplay.stop();
    if (this.state.moves > 0) {
      this.update(this.game("undo", {}));
      announce(`Taken back to move ${this.state.moves}.`);
    } else if (this.kept.previous) {
      const state = this.game("load", { saved: this.kept.previous });
      this.kept.previous = "";
      this.update(state);
      announce("The game before this one is back.");
    }
  }

  private startAfresh(): void {
    clearNotice();
    this.replace(this.game("start", { seed: freshSeed(), size: this.size.value }));
  }

  private replace(state: GameState): void {
    this.autoplay.stop();
    if (this.state.moves > 0) this.kept.previous = this.state.saved;
    this.update(state);
    announce("New game.");
  }

  private toggleHints(): void {
    this.keep({ hints: !this.kept.hints });
    this.showMoves();
  }

  private saveAsFile(): void {
    const file = new Blob([`${this.state.saved}\n`], { type: "application/json" });
    const link = make("a", "");
    link.href = URL.createObjectURL(file);
    link.download = `tfe-${this.state.seed}.json`;
    link.click();
    URL.revokeObjectURL(link.href);
  }

  private keep(changes: Partial<Kept>): void {
    this.store.save(Object.assign(this.kept, changes));
  }

  private update(state: GameState, move?: Direction): void {
    this.keep({ game: state.saved });
    this.show(state, move);
  }

  private show(state: GameState, move?: Direction): void {
    this.state = state;
    const { scene, score, moves, seed } = state;
    this.board.show(scene, move);
    this.size.value = scene.size;
    element("play-over").hidden = !scene.over;
    element("play-result").textContent = `${counted(score, "point")} in ${counted(moves, "move")}`;
    element("play-seed").textContent = seed;
    const canGoBack = moves === 0 && this.kept.previous !== "";
    element("play-undo").textContent = canGoBack ? "Last game" : "Undo";
    setAvailable(element("play-undo"), moves > 0 || canGoBack);
    find("play-analyse", HTMLAnchorElement).href = address("analyse", scene.position);
    this.showScores();
    this.showMoves();
  }

  private showScores(): void {
    element("play-score").textContent = whole(this.state.score);
    element("play-best").textContent = whole(this.kept.best);
    element("play-count").textContent = whole(this.state.moves);
  }

  private showMoves(): void {
    const [{ hints }, { scene }] = [this.kept, this.state];
    element("play-hints").ariaPressed = String(hints);
    element("play-advice").hidden = !hints;
    this.board.point(null);
    if (hints) this.moves.show(scene);
    this.hinter.want(hints ? scene : undefined);
  }

  private showHint(scene: Scene, hint: Hint): void {
    this.moves.show(scene, ratingsOf(hint));
    this.board.point(hint.best);
    element("play-meaning").textContent = `Each figure is ${hint.meaning}.`;
  }
}
