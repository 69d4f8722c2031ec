// Play: the game itself, with the tools out of a first-time player's way.

import { address, countIn, positionIn, replaceLink } from "../address.ts";
import { button, element, find, make, setAvailable, setLink, setText } from "../dom.ts";
import { counted, whole } from "../format.ts";
import { recordOf } from "../library/games.ts";
import { OpenGame } from "../library/open-game.ts";
import { settings } from "../library/settings.ts";
import { announce, notify } from "../notice.ts";
import { Board } from "../parts/board.ts";
import { Hinter } from "../parts/hinter.ts";
import { MoveList, ratingsOf } from "../parts/move-list.ts";
import { describeMove } from "../parts/speech.ts";
import type { View } from "../view.ts";
import { freshSeed, type Game } from "../wasm/game.ts";
import type { Direction, Hint, Scene } from "../wasm/protocol.ts";
import { Autoplay } from "./autoplay.ts";

export class Play implements View {
  readonly keys: Record<string, () => void> = {
    u: () => this.undo(),
    backspace: () => this.undo(),
    r: () => this.redo(),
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
  private readonly open: OpenGame;
  private readonly board: Board = new Board(element("play-board"), (way) => this.steer(way));
  private readonly moves: MoveList = new MoveList(element("play-moves"), (way) => this.steer(way));
  private readonly hinter: Hinter = new Hinter((scene, hint) => this.showHint(scene, hint));
  private readonly sizes: HTMLSelectElement = find("play-size", HTMLSelectElement);
  private readonly autoplay: Autoplay;
  private showsHints: boolean = settings.load().hints;

  constructor(game: Game) {
    this.game = game;
    this.open = new OpenGame(game);
    this.sizes.append(...game("sizes", {}).map((size) => new Option(size)));
    this.autoplay = new Autoplay(
      {
        state: () => this.open.state,
        step: (moves) => this.step(moves),
        speedChanged: () => settings.change({ speed: this.autoplay.notch }),
      },
      settings.load().speed,
    );
    button("play-new", () => this.startAfresh());
    button("play-again", () => this.startAfresh());
    button("play-on", () => this.show());
    button("play-undo", () => this.undo());
    button("play-redo", () => this.redo());
    button("play-hints", () => this.toggleHints());
    element("play-analyse").addEventListener("click", () => this.markAided());
    this.sizes.addEventListener("change", () => this.startAfresh(this.sizes.value));
    const tools = find("play-tools", HTMLDetailsElement);
    tools.open = settings.load().tools;
    tools.addEventListener("toggle", () => settings.change({ tools: tools.open }));
    addEventListener("storage", ({ key }) => {
      if (key === recordOf(this.open.id).key) this.followOtherTab();
    });
  }

  get size(): string {
    return this.open.state.scene.size;
  }

  /** The id of the open game, which is then in the library. */
  keptGame(): string {
    this.open.keep();
    return this.open.id;
  }

  enter(query: URLSearchParams): void {
    this.autoplay.stop();
    try {
      this.follow(query);
    } finally {
      this.open.keep();
      this.show();
    }
  }

  leave(): void {
    this.autoplay.stop();
    this.hinter.want(undefined);
  }

  steer(direction: Direction): void {
    this.autoplay.stop();
    const before = this.open.state.scene;
    if (before.moves[direction]) this.step([direction]);
    announce(describeMove(before, direction, this.open.state.scene));
  }

  /** A link always begins a game of its own, beside all others. */
  private follow(query: URLSearchParams): void {
    const [id, position, size] = [query.get("game"), positionIn(query), query.get("size")];
    const [seed, move] = [query.get("seed") ?? freshSeed(), countIn(query, "move")];
    if (position) {
      const pointsBefore = countIn(query, "points") ?? 0;
      this.open.begin(this.game("start_from", { position, seed }), { pointsBefore });
    } else if (size || query.has("seed")) {
      this.open.begin(this.game("start", { seed, size: size ?? "4x4" }));
    } else if (!this.open.open(id ?? this.open.id)) {
      if (id && id !== this.open.id) notify("That game is not on this device.");
      // It was deleted, and must not come back.
      else if (this.open.state.moves > 0)
        this.open.begin(this.game("start", { seed, size: this.size }));
    } else if (move !== undefined && move < this.open.state.moves) this.open.branch(move);
  }

  private followOtherTab(): void {
    const before = this.open.state.saved;
    if (!this.open.open(this.open.id) || this.open.state.saved === before) return;
    this.autoplay.stop();
    if (!element("view-play").hidden) this.show();
  }

  private step(moves: Direction[]): void {
    const { scene, score } = this.open.state;
    if (this.autoplay.isOn) this.markAided();
    this.open.step(moves);
    this.show(moves.length === 1 ? moves[0] : undefined);
    const { scene: after, score: scoreAfter } = this.open.state;
    if (scoreAfter > score) {
      element("play-gain").replaceChildren(make("span", "", `+${whole(scoreAfter - score)}`));
    }
    const wins = scene.largest < scene.winning && after.largest >= scene.winning;
    element("play-won").hidden = !wins || after.over || this.autoplay.isOn;
  }

  private undo(): void {
    this.autoplay.stop();
    if (!this.open.undo()) return;
    this.show();
    announce(`Taken back to move ${this.open.state.moves}.`);
  }

  private redo(): void {
    const next = this.open.entry.redo.at(-1);
    if (next) this.steer(next);
  }

  private startAfresh(size: string = this.size): void {
    this.autoplay.stop();
    const wasUnderWay = this.open.state.moves > 0 && !this.open.state.scene.over;
    this.open.begin(this.game("start", { seed: freshSeed(), size }));
    this.show();
    notify(wasUnderWay ? "Your last game is kept under Games." : "");
    announce("New game.");
  }

  private toggleHints(): void {
    this.showsHints = !this.showsHints;
    settings.change({ hints: this.showsHints });
    this.showMoves();
  }

  private markAided(): void {
    if (this.open.entry.aided || this.open.state.scene.over) return;
    this.open.keep(undefined, { aided: true });
    this.showScores();
  }

  private show(move?: Direction): void {
    const { id, state, entry, score } = this.open;
    const { scene, moves, seed } = state;
    if (move) notify("");
    if (location.hash !== address("play", { game: id })) replaceLink(address("play", { game: id }));
    this.board.show(scene, move);
    this.sizes.value = scene.size;
    element("play-won").hidden = true;
    element("play-over").hidden = !scene.over;
    setText("play-goal", goalOf(scene));
    setText("play-win", `You made ${scene.winning}!`);
    setText("play-result", `${counted(score, "point")} in ${counted(moves, "move")}`);
    setText("play-seed", seed);
    setAvailable(element("play-undo"), moves > 0);
    setAvailable(element("play-redo"), entry.redo.length > 0);
    setLink("play-analyse", address("analyse", { ...scene.position, game: id, points: score }));
    for (const link of ["play-review", "play-review-so-far"]) {
      setLink(link, address("review", { game: id }));
    }
    this.showScores();
    this.showMoves();
  }

  private showScores(): void {
    setText("play-score", whole(this.open.score));
    setText("play-best", whole(settings.load().bests[this.size] ?? 0));
    setText("play-count", whole(this.open.state.moves));
    element("play-aided").hidden = !this.open.entry.aided;
  }

  private showMoves(): void {
    const { scene } = this.open.state;
    element("play-hints").ariaPressed = String(this.showsHints);
    element("play-advice").hidden = !this.showsHints;
    this.board.point(null);
    if (this.showsHints) this.moves.show(scene);
    this.hinter.want(this.showsHints ? scene : undefined);
  }

  private showHint(scene: Scene, hint: Hint): void {
    this.markAided();
    this.moves.show(scene, ratingsOf(hint));
    this.board.point(hint.best);
    setText("play-meaning", `Each figure is ${hint.meaning}.`);
  }
}

function goalOf({ largest, winning }: Scene): string {
  if (largest < winning) return `Join equal tiles, and get to ${winning}!`;
  return `You have ${largest}. Can you get to ${2 * largest}?`;
}
