// Review: a game's graph and mistakes, one position at a time. The address holds the place.

import { address, countIn, replaceLink, showAddress } from "../address.ts";
import { button, element, setAvailable, setLink, setText } from "../dom.ts";
import { MOVE_NAMES, whole } from "../format.ts";
import { BLANK, changeGame, type Entry, nameOf, recordOf } from "../library/games.ts";
import { announce } from "../notice.ts";
import { Board } from "../parts/board.ts";
import { Graph } from "../parts/graph.ts";
import { LinePlayer } from "../parts/line-player.ts";
import { MoveList, ratingsOf } from "../parts/move-list.ts";
import { badge, GRADE_NAMES, verdict } from "../parts/verdict.ts";
import { Store } from "../storage.ts";
import type { View } from "../view.ts";
import { afterMove, type Game } from "../wasm/game.ts";
import type { Direction, Position, Review, Step } from "../wasm/protocol.ts";
import { ReviewSource } from "./review-source.ts";
import { tellStory } from "./review-story.ts";

interface Shown {
  id: string;
  entry: Entry;
  review: Review;
}

/** Where this tab's review was, as a query. */
const lastPlace = new Store("review", { query: "" }, "sessionStorage");

export class GameReview implements View {
  readonly keys: Record<string, () => void> = {
    home: () => this.go(0),
    end: () => this.go(Infinity),
    p: () => this.shown && element("review-play").click(),
    escape: () => (this.shown ? this.go(this.made) : this.source.stop()),
  };

  private readonly game: Game;
  private readonly ownGame: () => string;
  private readonly source: ReviewSource;
  private readonly board: Board = new Board(element("review-board"), (way) => this.steer(way));
  private readonly lines: LinePlayer;
  private readonly graph: Graph = new Graph((position) => this.go(position));
  private readonly moves: MoveList = new MoveList(element("review-moves"), (way) =>
    this.tryMove(way),
  );
  private shown: Shown | undefined;
  /** How many of its moves have been made on the board shown. */
  private made: number = 0;

  constructor(game: Game, ownGame: () => string) {
    this.game = game;
    this.ownGame = ownGame;
    this.source = new ReviewSource(game);
    this.lines = new LinePlayer(game, this.board);
    button("review-earlier", () => this.steer("up"));
    button("review-back", () => this.steer("left"));
    button("review-forward", () => this.steer("right"));
    button("review-later", () => this.steer("down"));
    button("review-show-played", () => this.playOut("played"));
    button("review-show-best", () => this.playOut("best"));
  }

  enter(given: URLSearchParams): void {
    const query = given.size ? given : new URLSearchParams(lastPlace.load().query);
    const id = query.has("mine") ? this.ownGame() : query.get("game");
    this.lines.stop();
    this.present(undefined);
    if (!id) return;
    const [entry, move] = [recordOf(id).find(), countIn(query, "move")];
    replaceLink(address("review", { game: id, move }));
    this.source.fetch(id, entry ? nameOf(entry) : "The review", (review) => {
      // What is learned here could help with the rest of the game.
      if (!review.over) changeGame(id, { aided: true });
      if (element("view-review").hidden) return;
      this.present({ id, entry: entry ?? BLANK, review });
      this.made = move ?? (review.mistakes[0] ? placeOf(review.mistakes[0]) : 0);
      this.go(this.made);
    });
  }

  leave(): void {
    this.lines.stop();
  }

  steer(direction: Direction): void {
    const [earlier, later] = this.nearestMistakes();
    const targets = { left: this.made - 1, right: this.made + 1, up: earlier, down: later };
    this.go(targets[direction] ?? this.made);
  }

  paste(text: string): void {
    this.source.import(new Blob([text]), "A pasted game");
  }

  private present(shown: Shown | undefined): void {
    this.shown = shown;
    element("review-result").hidden = !shown;
    element("review-intro").hidden = !!shown;
    if (!shown) return;
    this.graph.draw(shown.review);
    tellStory(shown.entry, shown.review, (step) => {
      this.go(placeOf(step));
      element("review-stage").scrollIntoView({ block: "nearest" });
    });
  }

  private nearestMistakes(): [earlier?: number, later?: number] {
    const places = (this.shown?.review.mistakes ?? []).map(placeOf).toSorted((a, b) => a - b);
    return [places.findLast((at) => at < this.made), places.find((at) => at > this.made)];
  }

  private position({ steps, position }: Review): Position {
    return { ...position, board: steps[this.made]?.board ?? position.board };
  }

  private go(wanted: number): void {
    if (!this.shown) return;
    const { id, review } = this.shown;
    const slid = wanted === this.made + 1 ? review.steps[this.made]?.played : undefined;
    this.made = Math.max(0, Math.min(wanted, review.steps.length));
    const step = review.steps[this.made];
    const scene = this.game("describe", { position: this.position(review) });
    this.lines.stop();
    this.board.show(scene, slid);
    this.board.point(step?.best ?? null, step?.played);
    this.moves.show(scene, step && { ...ratingsOf(step), played: step.played });
    this.showVerdict(review, step);
    this.showControls(this.shown);
    const hash = address("review", { game: id, move: this.made });
    lastPlace.save({ query: hash.split("?")[1]! });
    showAddress(hash);
  }

  private showVerdict({ steps, stages, scales, over }: Review, step: Step | undefined): void {
    const ending = over ? "Game over" : "The last position";
    const place = step ? `Move ${whole(step.move)} of ${whole(steps.length)}` : ending;
    const goal = stages.find(({ last_move }) => this.made < last_move)?.name;
    const said = step ? verdict(step, goal) : "";
    element("review-place").replaceChildren(place, step ? badge(step.grade) : "");
    setText("review-verdict", said);
    setText("review-why", step?.why ?? "");
    setText("review-scale", step ? `Each figure is ${scales[step.basis]}.` : "");
    element("review-reason").hidden = !step?.lines;
    if (step) {
      setText("review-show-played", `Show ${MOVE_NAMES[step.played]} (played)`);
      setText("review-show-best", `Show ${MOVE_NAMES[step.best]} (best)`);
    }
    this.graph.point(this.made, place);
    announce(step ? `${place}. ${GRADE_NAMES[step.grade]}. ${said} ${step.why ?? ""}` : place);
  }

  private showControls({ id, entry, review }: Shown): void {
    const [[earlier, later], position] = [this.nearestMistakes(), this.position(review)];
    setAvailable(element("review-earlier"), earlier !== undefined);
    setAvailable(element("review-back"), this.made > 0);
    setAvailable(element("review-forward"), this.made < review.steps.length);
    setAvailable(element("review-later"), later !== undefined);
    const points = entry.pointsBefore + (review.scores[this.made] ?? review.score);
    const from = entry.saved ? { game: id, move: this.made } : { ...position, points };
    setLink("review-play", address("play", from));
    setLink("review-analyse", address("analyse", { ...position, points }));
    setLink("review-practise", address("practise", position));
  }

  private playOut(which: "played" | "best"): void {
    const line = this.shown?.review.steps[this.made]?.lines?.[which];
    if (!this.shown || !line) return;
    element("review-stage").scrollIntoView({ block: "nearest" });
    this.lines.play(this.position(this.shown.review), line, () => this.go(this.made));
  }

  /** The move that was played goes on in the game, and any other leads to the analysis board. */
  private tryMove(direction: Direction): void {
    if (!this.shown) return;
    const { review } = this.shown;
    if (direction === review.steps[this.made]?.played) return this.go(this.made + 1);
    const position = this.position(review);
    if (!this.game("describe", { position }).moves[direction]) return;
    location.hash = address("analyse", afterMove(this.game, position, direction).position);
  }
}

function placeOf(step: Step): number {
  return step.move - 1;
}
