// Analyse: the four moves of any position. The address holds the position, so Back takes back.

import { address, positionIn } from "../address.ts";
import { button, element, find } from "../dom.ts";
import { announce, report } from "../notice.ts";
import { Board } from "../parts/board.ts";
import { BoardForm } from "../parts/board-form.ts";
import { CellEditor } from "../parts/cell-editor.ts";
import { Hinter } from "../parts/hinter.ts";
import { MoveList, type Ratings, ratingsOf } from "../parts/move-list.ts";
import { describeMove } from "../parts/speech.ts";
import type { View } from "../view.ts";
import { freshSeed, type Game } from "../wasm/game.ts";
import type { Direction, Hint, Odds, Scene } from "../wasm/protocol.ts";
import { OddsSearch, ratingsByOdds } from "./odds-search.ts";

/** Shown until the user brings a board: a close call on the way to 32768. */
const EXAMPLE = "edc29ab112100010";

/** A smaller target could appear as a new tile, and the library refuses it. */
const SMALLEST_TARGET = 8;

export class Analyse implements View {
  readonly keys: Record<string, () => void> = {
    e: () => this.toggleEditor(),
    escape: () => this.search.stop(),
  };

  private readonly game: Game;
  private readonly board: Board = new Board(element("analyse-board"), (way) => this.steer(way));
  private readonly moves: MoveList = new MoveList(element("analyse-moves"), (way) =>
    this.steer(way),
  );
  private readonly editor: CellEditor = new CellEditor(element("analyse-editor"), (cell, tile) =>
    this.go(this.game("edit", { position: this.scene.position, cell, tile })),
  );
  private readonly target: HTMLSelectElement = find("analyse-target", HTMLSelectElement);
  private readonly hinter: Hinter = new Hinter((_, hint) => this.showHint(hint));
  private readonly search: OddsSearch = new OddsSearch((odds) => this.showOdds(odds));
  private readonly form: BoardForm;
  private scene: Scene;

  constructor(game: Game) {
    this.game = game;
    this.scene = game("describe", { position: { board: EXAMPLE } });
    this.form = new BoardForm(element("analyse-form"), game, (scene) => this.go(scene));
    this.target.addEventListener("change", () => this.go(this.scene));
    button("analyse-edit", () => this.toggleEditor());
    button("analyse-share", () => void copyAddress().catch(report));
  }

  enter(query: URLSearchParams): void {
    const position = positionIn(query);
    try {
      if (position) this.scene = this.game("describe", { position });
    } catch (error) {
      report(error);
    }
    this.show(this.scene, query.get("target") ?? "");
    history.replaceState(null, "", this.address());
  }

  leave(): void {
    this.search.rest("");
  }

  steer(direction: Direction): void {
    const before = this.scene;
    if (before.moves[direction]) {
      this.game("start_from", { position: before.position, seed: freshSeed() });
      this.go(this.game("step", { moves: [direction] }).scene, direction);
    }
    announce(describeMove(before, direction, this.scene));
  }

  paste(text: string): void {
    this.form.paste(text);
  }

  private go(scene: Scene, move?: Direction): void {
    this.show(scene, this.target.value, move);
    if (location.hash !== this.address()) history.pushState(null, "", this.address());
  }

  private address(): string {
    const target = this.target.value;
    return address("analyse", { ...this.scene.position, ...(target && { target }) });
  }

  private show(scene: Scene, target: string, move?: Direction): void {
    this.scene = scene;
    this.board.show(scene, move);
    this.editor.show(scene);
    this.moves.show(scene);
    this.showTargets(target);
    element("analyse-meaning").textContent = "";
    find("analyse-play", HTMLAnchorElement).href = address("play", scene.position);
    find("analyse-practise", HTMLAnchorElement).href = address("practise", scene.position);
    this.hinter.want(scene);
    if (scene.over) this.search.rest("No move is possible on this board.");
    else if (!scene.standard) this.search.rest("Odds need a 4x4 board whose new tiles are 2 or 4.");
    else this.search.start(scene.position, Number(this.target.value) || null);
  }

  private showTargets(wanted: string): void {
    const { allowed, largest, standard } = this.scene;
    const tiles = allowed.filter((tile) => tile > largest && tile >= SMALLEST_TARGET).map(String);
    const options = tiles.map((tile) => new Option(tile));
    this.target.replaceChildren(new Option("the next tile", ""), ...options);
    this.target.value = tiles.includes(wanted) ? wanted : "";
    element("analyse-heading").hidden = !standard;
  }

  private showHint(hint: Hint): void {
    // The heading names the odds' target, so figures about any other tile stay out.
    const target = Number(this.target.value) || 2 * this.scene.largest;
    if (this.scene.standard && hint.goal !== target) return;
    this.rate(ratingsOf(hint), `Each figure is ${hint.meaning}.`);
  }

  private showOdds(odds: Odds): void {
    this.hinter.want(undefined);
    this.rate(ratingsByOdds(odds), `Each move's chance of reaching ${odds.target}.`);
  }

  private rate(ratings: Ratings, meaning: string): void {
    this.moves.show(this.scene, ratings);
    this.board.point(ratings.best);
    element("analyse-meaning").textContent = meaning;
  }

  private toggleEditor(): void {
    const editor = element("analyse-editor");
    editor.hidden = !editor.hidden;
    element("analyse-edit").ariaPressed = String(!editor.hidden);
    editor.querySelector("select")?.focus();
  }
}

/** In milliseconds. */
const CONFIRMATION_TIME = 1500;

async function copyAddress(): Promise<void> {
  // Browsers offer a clipboard only over HTTPS, or to the same machine.
  if (!isSecureContext) throw new Error("Copy the link from the address bar.");
  await navigator.clipboard.writeText(location.href);
  const share = element("analyse-share");
  share.textContent = "Copied";
  announce("The link is copied.");
  setTimeout(() => (share.textContent = "Copy link"), CONFIRMATION_TIME);
}
