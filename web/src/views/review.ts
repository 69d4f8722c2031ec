// Review: a game's graph and mistakes, one position at a time.

import { address } from "../address.ts";
import { button, element, find, make, setAvailable } from "../dom.ts";
import { counted, percent, whole } from "../format.ts";
import { announce } from "../notice.ts";
import { Board } from "../parts/board.ts";
import { Graph } from "../parts/graph.ts";
import { MoveList } from "../parts/move-list.ts";
import { badge, GRADE_NAMES, ratingsByStep, verdict } from "../parts/verdict.ts";
import type { View } from "../view.ts";
import { freshSeed, type Game } from "../wasm/game.ts";
import type { Direction, Position, Review, Step } from "../wasm/protocol.ts";
import { ReviewSource } from "./review-source.ts";

const LISTED_MISTAKES = 8;

export class GameReview implements View {
  readonly keys: Record<string, () => void> = {
    home: () => this.go(0),
    end: () => this.go(Infinity),
    p: () => this.review && element("review-play").click(),
    escape: () => this.source.stop(),
  };

  private readonly game: Game;
  private readonly savedGame: () => string;
  private readonly source: ReviewSource;
  private readonly board: Board = new Board(element("review-board"), (way) => this.steer(way));
  private readonly graph: Graph = new Graph((position) => this.go(position));
  private readonly moves: MoveList = new MoveList(element("review-moves"), (way) =>
    this.tryMove(way),
  );
  private review: Review | undefined;
  /** How many of its moves have been made on the board shown. */
  private made: number = 0;

  constructor(game: Game, savedGame: () => string) {
    this.game = game;
    this.savedGame = savedGame;
    this.source = new ReviewSource(game("sizes", {}), (review, name) => this.show(review, name));
    button("review-mine", () => this.openOwnGame());
    button("review-earlier", () => this.steer("up"));
    button("review-back", () => this.steer("left"));
    button("review-forward", () => this.steer("right"));
    button("review-later", () => this.steer("down"));
  }

  enter(query: URLSearchParams): void {
    history.replaceState(null, "", address("review"));
    if (query.has("mine")) this.openOwnGame();
  }

  steer(direction: Direction): void {
    const [earlier, later] = this.nearestMistakes();
    const targets = { left: this.made - 1, right: this.made + 1, up: earlier, down: later };
    this.go(targets[direction] ?? this.made);
  }

  paste(text: string): void {
    this.source.open(new Blob([text]), "The pasted game");
  }

  private openOwnGame(): void {
    this.source.open(new Blob([this.savedGame()]), "Your game");
  }

  private nearestMistakes(): [earlier?: number, later?: number] {
    const places = (this.review?.mistakes ?? []).map(placeOf).toSorted((a, b) => a - b);
    return [places.findLast((at) => at < this.made), places.find((at) => at > this.made)];
  }

  private show(review: Review, name: string): void {
    this.review = review;
    const { steps, mistakes, score, over, accuracy, lost_by_moves, luck } = review;
    const result = `${counted(score, "point")} in ${counted(steps.length, "move")}`;
    element("review-result").hidden = false;
    element("review-intro").hidden = true;
    element("review-name").textContent = `${name}: ${result}${over ? "" : ", unfinished"}`;
    element("review-accuracy").textContent = percent(accuracy);
    element("review-lost").textContent = change(-lost_by_moves);
    element("review-luck").textContent = luck === null ? "unknown" : change(luck);
    element("review-count").textContent = mistakes.length
      ? `Worst of ${counted(mistakes.length, "slip")}`
      : "No mistakes found";
    const listed = mistakes.slice(0, LISTED_MISTAKES).map((step) => this.mistakeRow(step));
    element("review-mistakes").replaceChildren(...listed);
    this.graph.draw(review);
    this.made = mistakes[0] ? placeOf(mistakes[0]) : 0;
    this.go(this.made);
  }

  private mistakeRow(step: Step): HTMLElement {
    const [number, loss] = [`Move ${whole(step.move)}`, change(-step.loss)];
    const parts = [make("span", "", number), badge(step.grade), make("span", "figure", loss)];
    const row = make("button", "mistake", ...parts);
    row.addEventListener("click", () => this.go(placeOf(step)));
    return make("li", "", row);
  }

  private position({ steps, position }: Review): Position {
    return { ...position, board: steps[this.made]?.board ?? position.board };
  }

  private go(wanted: number): void {
    if (!this.review) return;
    const { steps, scales, over } = this.review;
    const slid = wanted === this.made + 1 ? steps[this.made]?.played : undefined;
    this.made = Math.max(0, Math.min(wanted, steps.length));
    const step = steps[this.made];
    const scene = this.game("describe", { position: this.position(this.review) });
    this.board.show(scene, slid);
    this.board.point(step?.best ?? null);
    this.moves.show(scene, step && ratingsByStep(step));

    const ending = over ? "Game over" : "The last position";
    const place = step ? `Move ${whole(step.move)} of ${whole(steps.length)}` : ending;
    element("review-place").replaceChildren(place, step ? badge(step.grade) : "");
    element("review-verdict").textContent = step ? verdict(step) : "";
    if (step) element("review-scale").textContent = `The outlook is ${scales[step.basis]}.`;
    this.graph.point(this.made, place);
    announce(step ? `${place}. ${GRADE_NAMES[step.grade]}. ${verdict(step)}` : place);
    this.showControls(scene.position, steps.length);
  }

  private showControls(position: Position, moves: number): void {
    const [earlier, later] = this.nearestMistakes();
    setAvailable(element("review-earlier"), earlier !== undefined);
    setAvailable(element("review-back"), this.made > 0);
    setAvailable(element("review-forward"), this.made < moves);
    setAvailable(element("review-later"), later !== undefined);
    for (const view of ["play", "analyse", "practise"] as const) {
      find(`review-${view}`, HTMLAnchorElement).href = address(view, position);
    }
  }

  /** The move that was played goes on in the game, and any other leads to the analysis board. */
  private tryMove(direction: Direction): void {
    if (!this.review) return;
    if (direction === this.review.steps[this.made]?.played) return this.go(this.made + 1);
    const position = this.position(this.review);
    if (!this.game("start_from", { position, seed: freshSeed() }).scene.moves[direction]) return;
    location.hash = address("analyse", this.game("step", { moves: [direction] }).scene.position);
  }
}

function placeOf(step: Step): number {
  return step.move - 1;
}

function change(share: number): string {
  return `${share < 0 ? "−" : "+"}${percent(Math.abs(share))}`;
}
