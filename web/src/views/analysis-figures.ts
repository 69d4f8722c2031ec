// What the judge says of the analysis board: each move's figure, and the best line.

import { element, find, setText } from "../dom.ts";
import { report } from "../notice.ts";
import type { Board } from "../parts/board.ts";
import { Hinter } from "../parts/hinter.ts";
import { MoveList, type Ratings, ratingsOf } from "../parts/move-list.ts";
import { moveChip } from "../parts/variations.ts";
import { quickEngine } from "../wasm/engine.ts";
import type { Direction, Hint, Line, Odds, Scene } from "../wasm/protocol.ts";
import { OddsSearch, ratingsByOdds } from "./odds-search.ts";

/** A smaller target could appear as a new tile, and the library refuses it. */
const SMALLEST_TARGET = 8;

interface Actions {
  move(direction: Direction): void;
  follow(line: Line): void;
  targetChanged(): void;
}

export class AnalysisFigures {
  readonly search: OddsSearch = new OddsSearch((odds) => this.showOdds(odds));
  private readonly board: Board;
  private readonly actions: Actions;
  private readonly moves: MoveList;
  private readonly targets: HTMLSelectElement = find("analyse-target", HTMLSelectElement);
  private readonly hinter: Hinter = new Hinter((scene, hint) => this.showHint(scene, hint));
  private scene: Scene | undefined;
  /** The first move of the line that is shown or on its way. */
  private lineBy: Direction | null = null;

  constructor(board: Board, actions: Actions) {
    this.board = board;
    this.actions = actions;
    this.moves = new MoveList(element("analyse-moves"), (way) => actions.move(way));
    this.targets.addEventListener("change", () => actions.targetChanged());
  }

  /** Empty for the board's own goal. */
  get target(): string {
    return this.targets.value;
  }

  show(scene: Scene, target: string): void {
    this.rest(scene.over ? "No move is possible on this board." : "");
    this.scene = scene;
    this.moves.show(scene);
    const tiles = scene.allowed.filter((tile) => tile > scene.largest && tile >= SMALLEST_TARGET);
    const options = (scene.standard ? tiles : []).map((tile) => new Option(String(tile)));
    this.targets.replaceChildren(new Option("the next goal", ""), ...options);
    this.targets.value = options.some(({ value }) => value === target) ? target : "";
    element("analyse-heading").hidden = !scene.standard;
    if (scene.over) return;
    if (this.target) this.search.start(scene.position, Number(this.target));
    else this.hinter.want(scene);
  }

  /** Stops all work, and clears what it found. */
  rest(reason: string = ""): void {
    [this.scene, this.lineBy] = [undefined, null];
    this.hinter.want(undefined);
    this.search.rest(reason);
    setText("analyse-meaning", "");
    element("analyse-line").replaceChildren();
  }

  private showHint(scene: Scene, hint: Hint): void {
    this.rate(ratingsOf(hint), `Each figure is ${hint.meaning}.`);
    // The odds are about a new largest tile.
    if (scene.standard && hint.goal && hint.goal > scene.largest) {
      this.search.start(scene.position, hint.goal);
    }
  }

  private showOdds(odds: Odds): void {
    const meaning = `Each figure is that move's chance of reaching ${odds.target}.`;
    this.rate(ratingsByOdds(odds), meaning);
  }

  private rate(ratings: Ratings, meaning: string): void {
    if (!this.scene) return;
    this.moves.show(this.scene, ratings);
    this.board.point(ratings.best);
    setText("analyse-meaning", meaning);
    if (ratings.best && ratings.best !== this.lineBy) {
      this.showLine(this.scene, ratings.best).catch(report);
    }
  }

  private async showLine(scene: Scene, first: Direction): Promise<void> {
    this.lineBy = first;
    const line = await quickEngine.ask("line", { position: scene.position, first });
    if (scene !== this.scene || first !== this.lineBy) return;
    const chips = line.map(({ move }, place) =>
      moveChip(place + 1, move, () => this.actions.follow(line.slice(0, place + 1))),
    );
    element("analyse-line").replaceChildren("Best line, with tiles at random: ", ...chips);
  }
}
