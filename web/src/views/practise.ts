// Practise: endgames, formations and the player's own mistakes, with each move graded at once.

import { address, positionIn, replaceLink } from "../address.ts";
import { button, element, find, make, setAvailable, setLink, setText } from "../dom.ts";
import { counted } from "../format.ts";
import { answerCard, dueCards } from "../library/cards.ts";
import { announce, notify, report } from "../notice.ts";
import { Board } from "../parts/board.ts";
import { BoardForm } from "../parts/board-form.ts";
import { describeMove } from "../parts/speech.ts";
import { badge, GRADE_NAMES, verdict } from "../parts/verdict.ts";
import { Store } from "../storage.ts";
import type { View } from "../view.ts";
import { quickEngine } from "../wasm/engine.ts";
import { afterMove, freshSeed, type Game } from "../wasm/game.ts";
import type { Direction, Position, Scene, Stage, Step } from "../wasm/protocol.ts";
import { ENDGAMES, FORMATIONS, listExercises, showCardCount } from "./exercises.ts";

interface Turn {
  played: Direction;
  /** After its new tile. */
  position: Position;
  /** These come when the engine has judged it. */
  step?: Step;
  stage?: Stage | null;
}

interface Attempt {
  /** Where the next start comes from: "mistakes", a formation's name, or nothing. */
  drill: string;
  start: Position;
  turns: Turn[];
  /** Only the first answer to a mistake counts. */
  isAnswered: boolean;
}

const MISTAKES = "mistakes";

const store = new Store<Attempt>(
  "practice",
  { drill: "", start: { board: ENDGAMES["To 2048"]! }, turns: [], isAnswered: false },
  "sessionStorage",
);

export class Practise implements View {
  readonly keys: Record<string, () => void> = {
    r: () => this.takeBack(Infinity),
    u: () => this.takeBack(1),
    backspace: () => this.takeBack(1),
    n: () => this.next(this.attempt.drill),
  };

  private readonly game: Game;
  private readonly board: Board = new Board(element("practise-board"), (way) => this.steer(way));
  private readonly worstTiles: HTMLInputElement = find("practise-worst", HTMLInputElement);
  private readonly form: BoardForm;
  private attempt: Attempt = store.load();
  /** Whether the engine is choosing a start or a new tile. */
  private isWaiting: boolean = false;

  constructor(game: Game) {
    this.game = game;
    this.form = new BoardForm(element("practise-form"), game, ({ position }) => {
      location.hash = address("practise", position);
    });
    listExercises(game);
    button("practise-again", () => this.takeBack(Infinity));
    button("practise-retry", () => this.takeBack(Infinity));
    button("practise-undo", () => this.takeBack(1));
    button("practise-next", () => this.next(this.attempt.drill));
  }

  enter(query: URLSearchParams): void {
    const [position, drill] = [positionIn(query), query.get("drill") ?? ""];
    const { start, drill: present } = this.attempt;
    const isSame = position?.board === start.board && position.spawns === start.spawns;
    try {
      if (position && !(isSame && drill === present)) this.begin(position, drill);
    } finally {
      this.show();
    }
    if (!position) this.next(drill);
    for (const [place, turn] of this.attempt.turns.entries()) {
      if (!turn.step) this.judge(this.positionAt(place), turn).catch(report);
    }
    element("practise-stage").scrollIntoView({ block: "nearest" });
  }

  steer(direction: Direction): void {
    const before = this.scene;
    if (this.isWaiting) return;
    if (!before.moves[direction]) return announce(describeMove(before, direction, before));
    const arrive = (position: Position): void => {
      const turn = { played: direction, position };
      this.attempt.turns.push(turn);
      this.show(direction);
      this.judge(before.position, turn).catch(report);
    };
    const { position } = before;
    if (!this.worstTiles.checked) arrive(afterMove(this.game, position, direction).position);
    else this.waitFor(quickEngine.ask("worst", { position, played: direction }), arrive);
  }

  paste(text: string): void {
    this.form.paste(text);
  }

  private get scene(): Scene {
    return this.game("describe", { position: this.positionAt(this.attempt.turns.length) });
  }

  private positionAt(moves: number): Position {
    return this.attempt.turns[moves - 1]?.position ?? this.attempt.start;
  }

  private begin(given: Position, drill: string): void {
    const start = this.game("describe", { position: given }).position;
    this.attempt = { drill, start, turns: [], isAnswered: false };
    this.show();
  }

  private next(drill: string): void {
    if (drill === MISTAKES) {
      const cards = dueCards();
      const card =
        cards.find(({ position }) => position.board !== this.attempt.start.board) ?? cards[0];
      if (card) this.begin(card.position, drill);
      else notify("No mistake is due now. Those that you missed come back in a minute.");
    } else if (Object.hasOwn(FORMATIONS, drill) && !this.isWaiting) {
      const request = { position: { board: FORMATIONS[drill]! }, seed: Number(freshSeed()) };
      this.waitFor(quickEngine.ask("drill", request), (start) => this.begin(start, drill));
    }
  }

  /** The answer is dropped if the board has changed meanwhile. */
  private waitFor(answer: Promise<Position>, use: (position: Position) => void): void {
    const { turns } = this.attempt;
    this.isWaiting = true;
    answer
      .finally(() => (this.isWaiting = false))
      .then((position) => turns === this.attempt.turns && use(position))
      .catch(report);
  }

  private takeBack(count: number): void {
    this.attempt.turns = this.attempt.turns.slice(0, -count);
    this.show();
  }

  private async judge(before: Position, turn: Turn): Promise<void> {
    const { attempt } = this;
    const move = { position: before, played: turn.played, board: turn.position.board };
    const { step, stage } = await quickEngine.ask("judge", move);
    Object.assign(turn, { step, stage });
    if (attempt.drill === MISTAKES && !attempt.isAnswered) {
      attempt.isAnswered = true;
      answerCard(before.board, !step.why);
    }
    this.showGrades();
    if (turn !== this.attempt.turns.at(-1)) return;
    announce(`${GRADE_NAMES[step.grade]}. ${verdict(step, stage?.name)} ${step.why ?? ""}`);
  }

  private show(move?: Direction): void {
    const [{ scene }, { drill, start, turns }] = [this, this.attempt];
    this.board.show(scene, move);
    element("practise-next").hidden = !drill;
    setAvailable(element("practise-undo"), turns.length > 0);
    setLink("practise-analyse", address("analyse", scene.position));
    const hash = address("practise", { ...start, drill });
    if (!element("view-practise").hidden && hash !== location.hash) replaceLink(hash);
    for (const link of element("view-practise").querySelectorAll<HTMLAnchorElement>(".endgame")) {
      link.ariaCurrent = String(link.hash === address("practise", drill ? { drill } : start));
    }
    this.showGrades();
  }

  private showGrades(): void {
    const { turns, drill } = this.attempt;
    store.save(this.attempt);
    const steps = turns.flatMap(({ step }) => step ?? []);
    const { step, stage } = turns.findLast((turn) => turn.step) ?? {};
    const sound = steps.filter(({ why }) => !why).length;
    const tally = `${sound} of ${counted(steps.length, "move")} good or best`;
    const task =
      drill === MISTAKES
        ? "You went wrong here. Find a better move."
        : "Each move gets its grade here.";
    element("practise-grade").replaceChildren(step ? badge(step.grade) : "Your move");
    setText("practise-verdict", step ? `${verdict(step, stage?.name)} ${step.why ?? ""}` : task);
    setText("practise-tally", step ? tally : "");
    element("practise-trail").replaceChildren(
      ...steps.map(({ grade }) => make("span", `grade-${grade}`)),
    );

    const made = turns.at(-1)?.stage;
    element("practise-over").hidden = !made?.made && !this.scene.over;
    setText("practise-ending", made?.made ? `You made ${made.name}!` : "Game over");
    setText("practise-result", tally);
    showCardCount();
  }
}
