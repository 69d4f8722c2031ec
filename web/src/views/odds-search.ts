// The search for a position's odds, with its progress and its one button.

import { button, element, find } from "../dom.ts";
import { lowerBound, percent, whole } from "../format.ts";
import { announce, report } from "../notice.ts";
import type { Figure, Ratings } from "../parts/move-list.ts";
import { Engine, Stopped } from "../wasm/engine.ts";
import type { Direction, Odds, Position } from "../wasm/protocol.ts";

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
  target: number | null;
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

  start(position: Position, target: number | null): void {
    this.begin({ position, target, budget: FIRST_BUDGET });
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
    this.status.textContent = "Stopped early. These figures are partial.";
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
    this.status.textContent = "Starting the search…";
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
        this.update(soFar);
      },
    });
    // A module's memory never shrinks, so the worker goes even though it is done.
    this.halt();
    this.update(odds);
    const canDeepen = odds.basis !== "exact" && question.budget < LARGEST_BUDGET;
    const deeper = { ...question, budget: question.budget * DEEPER_BY };
    this.offer(canDeepen ? deeper : undefined, "Go deeper");
    announce(`The search is done. The best move is ${odds.best}.`);
  }

  private update(odds: Odds): void {
    this.status.textContent = basisOf(odds);
    this.show(odds);
  }

  private halt(): void {
    clearTimeout(this.timer);
    this.engine.stop();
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
      return { text: percent(share), share, detail };
    },
  };
}

function basisOf({ basis, games, ci95, positions }: Odds): string {
  if (basis === "exact") return "These are the chances under perfect play.";
  const player = basis === "played" ? "of the expert" : "that follow the solution";
  const source = ci95
    ? `Estimated from ${whole(games)} games ${player} ` +
      `(95% interval of the best move: ${percent(ci95[0])} to ${percent(ci95[1])}).`
    : "Estimated by the solver.";
  const proof = `“At least” is proven by ${whole(positions)} solved positions.`;
  return positions > 0 ? `${source} ${proof}` : source;
}
