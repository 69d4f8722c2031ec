// Practise: one position again and again, with each move graded.

import { address, positionIn } from "../address.ts";
import { button, element, find, make } from "../dom.ts";
import { counted, percent } from "../format.ts";
import { announce, report } from "../notice.ts";
import { Board } from "../parts/board.ts";
import { BoardForm } from "../parts/board-form.ts";
import { miniature } from "../parts/miniature.ts";
import { describeMove } from "../parts/speech.ts";
import { badge, GRADE_NAMES, verdict } from "../parts/verdict.ts";
import type { View } from "../view.ts";
import { quickEngine } from "../wasm/engine.ts";
import { freshSeed, type Game } from "../wasm/game.ts";
import type { Direction, Position, Scene, Step } from "../wasm/protocol.ts";

/** Each is about fifty moves from its tile. */
const ENDGAMES = [
  { name: "To 2048", board: "a987123400120001" },
  { name: "To 8192", board: "cba9237800120001" },
  { name: "Lost corner", board: "1cba278900120001" },
  { name: "To 16384", board: "dcba278900120001" },
  { name: "To 32768", board: "edcb789a00120001" },
  { name: "To 65536", board: "fedc89ab70000012" },
] as const;

export class Practise implements View {
  readonly keys: Record<string, () => void> = {
    r: () => this.begin(this.start),
    u: () => this.undo(),
    backspace: () => this.undo(),
  };

  private readonly game: Game;
  private readonly board: Board = new Board(element("practise-board"), (way) => this.steer(way));
  private readonly form: BoardForm;
  private start: Position = { board: ENDGAMES[0].board };
  private scene!: Scene;
  /** One for each move of this attempt. Its step comes when the engine has judged it. */
  private turns: { step?: Step; madeGoal?: number }[] = [];

  constructor(game: Game) {
    this.game = game;
    this.form = new BoardForm(element("practise-form"), game, ({ position }) => {
      location.hash = address("practise", position);
    });
    for (const { name, board } of ENDGAMES) {
      const { tiles, columns } = game("describe", { position: { board } });
      const link = make("a", "endgame", miniature(tiles, columns), name);
      link.href = address("practise", { board });
      element("practise-list").append(link);
    }
    button("practise-again", () => this.begin(this.start));
    button("practise-retry", () => this.begin(this.start));
    button("practise-undo", () => this.undo());
    this.begin(this.start);
  }

  enter(query: URLSearchParams): void {
    const position = positionIn(query);
    try {
      if (position) this.begin(position);
    } catch (error) {
      report(error);
    }
    history.replaceState(null, "", address("practise", this.start));
    for (const link of element("practise-list").querySelectorAll("a")) {
      link.ariaCurrent = String(link.hash === location.hash);
    }
  }

  steer(direction: Direction): void {
    const before = this.scene;
    if (!before.moves[direction]) return announce(describeMove(before, direction, before));
    this.turns.push({});
    this.show(this.game("step", { moves: [direction] }).scene, direction);
    this.judge(before, direction, this.scene).catch(report);
  }

  paste(text: string): void {
    this.form.paste(text);
  }

  private begin(position: Position): void {
    const { scene } = this.game("start_from", { position, seed: freshSeed() });
    this.start = position;
    this.turns = [];
    this.show(scene);
  }

  private undo(): void {
    this.turns.pop();
    this.show(this.game("undo", {}).scene);
  }

  private async judge(before: Scene, played: Direction, after: Scene): Promise<void> {
    const turn = this.turns.at(-1) ?? {};
    const move = { position: before.position, played, board: after.position.board };
    const { step, stage } = await quickEngine.ask("judge", move);
    turn.step = step;
    if (stage?.made) turn.madeGoal = stage.goal;
    this.showGrades();
    if (turn !== this.turns.at(-1)) return;
    announce(`${GRADE_NAMES[step.grade]}. ${verdict(step)} ${describeMove(before, played, after)}`);
  }

  private show(scene: Scene, move?: Direction): void {
    this.scene = scene;
    this.board.show(scene, move);
    find("practise-analyse", HTMLAnchorElement).href = address("analyse", scene.position);
    this.showGrades();
  }

  private showGrades(): void {
    const steps = this.turns.flatMap(({ step }) => step ?? []);
    const last = steps.at(-1);
    const lost = steps.reduce((sum, step) => sum + step.loss, 0);
    const best = steps.filter((step) => step.grade === "best").length;
    const tally = `${best} of ${counted(steps.length, "move")} best, ${percent(lost)} lost in all`;
    element("practise-grade").replaceChildren(last ? badge(last.grade) : "Your move");
    element("practise-verdict").textContent = last
      ? verdict(last)
      : "Each move gets its grade here.";
    element("practise-tally").textContent = last ? tally : "";
    const trail = steps.map((step) => make("span", `grade-${step.grade}`));
    element("practise-trail").replaceChildren(...trail);

    const madeGoal = this.turns.at(-1)?.madeGoal;
    element("practise-over").hidden = !madeGoal && !this.scene.over;
    element("practise-ending").textContent = madeGoal ? `You made ${madeGoal}!` : "Game over";
    element("practise-result").textContent = tally;
  }
}
