// The search for a position's odds, with its progress and its one button.

import { button, element, find } from "../dom.ts";
import { chance, lowerBound, percent, whole } from "../format.ts";
import { announce, report } from "../notice.ts";
import type { Figure, Ratings } from "../parts/move-list.ts";
import { Engine, Stopped } from "../wasm/engine.ts";
import type { Direction, Odds, Position } from "../wasm/protocol.ts";
import { knownOdds, learnOdds, storeOdds } from "./known-odds.ts";

/** In positions. It is the command's default, so both give the same answer. */
const FIRST_BUDGET = 4e6;
const DEEPER_BY = 4;
/** Beyond this, the search runs into its limit on memory and gains nothing. */
const LARGEST_BUDGET = 64e6;

/** In milliseconds. A run of edits or moves starts one worker and not one for each. */
const SETTLING_TIME = 250;

/** As many as the command prints. */
const EXACT_DECIMALS = 4;

interface Question {
  position: Position;
  target: number;
  budget: number;
}

export class OddsSearch {
  private readonly engine: Engine = new Engine();
  private readonly control: HTMLElement = button("analyse-search", () => this.press());
  private readonly progress: HTMLProgressElement = find("analyse-progress", HTMLProgressElement);
  private readonly status: HTMLElement = element("analyse-status");
  private readonly show: (odds: Odds) => void;
  private timer: number | undefined;
  private isRunning: boolean = false;
  /** What the button starts. */
  private next: Question | undefined;

  constructor(show: (odds: Odds) => void) {
    this.show = show;
  }

  /** Shows what is known, and searches unless that was finished. */
  start(position: Position, target: number): void {
    const known = knownOdds(position, target);
    if (known?.budget) this.finish({ position, target, budget: known.budget }, known.odds);
    else this.begin({ position, target, budget: FIRST_BUDGET });
    if (known) this.update(known.odds);
  }

  /** Ends any search, and offers no other. */
  rest(reason: string): void {
    this.halt();
    this.offer(undefined, "");
    this.status.textContent = reason;
  }

  stop(): void {
    if (!this.isRunning) return;
    this.halt();
    this.offer(this.next, "Start again");
    this.status.prepend("Stopped early. ");
  }

  private press(): void {
    if (this.isRunning) this.stop();
    else if (this.next) this.begin(this.next);
  }

  private begin(question: Question): void {
    this.halt();
    this.offer(question, "Stop");
    this.isRunning = true;
    this.progress.hidden = false;
    this.progress.removeAttribute("value");
    this.timer = window.setTimeout(() => {
      this.search(question).catch((error: unknown) => {
        if (!(error instanceof Stopped)) this.stop();
        report(error);
      });
    }, SETTLING_TIME);
  }

  private async search(question: Question): Promise<void> {
    const odds = await this.engine.ask("odds", question, {
      onProgress: ({ share, odds: soFar }) => {
        this.progress.value = share;
        this.update(learnOdds(question.position, soFar, 0));
      },
    });
    const surest = learnOdds(question.position, odds, question.budget);
    this.finish(question, surest);
    this.update(surest);
    announce(`The search is done. The best move is ${odds.best}.`);
  }

  private finish(question: Question, odds: Odds): void {
    // A module's memory never shrinks, so the worker goes even though it is done.
    this.halt();
    const canDeepen = odds.basis !== "exact" && question.budget < LARGEST_BUDGET;
    const deeper = { ...question, budget: question.budget * DEEPER_BY };
    this.offer(canDeepen ? deeper : undefined, "Go deeper");
  }

  private update(odds: Odds): void {
    this.status.textContent = basisOf(odds);
    this.show(odds);
  }

  private halt(): void {
    clearTimeout(this.timer);
    this.engine.stop();
    if (this.isRunning) storeOdds();
    this.isRunning = false;
    this.progress.hidden = true;
  }

  private offer(question: Question | undefined, label: string): void {
    this.next = question;
    this.control.hidden = !question;
    this.control.textContent = label;
  }
}

export function ratingsByOdds({ best, moves, basis, positions }: Odds): Ratings {
  return {
    best,
    figure(direction: Direction): Figure | undefined {
      const odds = moves[direction];
      if (!odds) return undefined;
      const share = odds.chance;
      if (basis === "exact")
        return { text: percent(share, EXACT_DECIMALS), share, detail: "exact" };
      const detail = positions > 0 ? `at least ${lowerBound(odds.at_least)}` : "estimate";
      return { text: chance(share), share, detail };
    },
  };
}

function basisOf({ basis, games, ci95, positions }: Odds): string {
  if (basis === "exact") return "These are the chances under perfect play.";
  if (basis === "estimated") return "A first estimate, which the search now checks.";
  const player = basis === "played" ? "of the expert" : "that follow the solution";
  const source = ci95
    ? `Estimated from ${whole(games)} games ${player} ` +
      `(the best move's is very likely from ${percent(ci95[0])} to ${percent(ci95[1])}).`
    : "Estimated by the solver.";
  const proof = `“At least” is proven, by solving ${whole(positions)} positions.`;
  return positions > 0 ? `${source} ${proof}` : source;
}
