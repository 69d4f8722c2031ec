// The outlook over a game. A slider lies over it, for pointing and for the keyboard.

import { element, find, make, setVariables } from "../dom.ts";
import type { Review, Stage, Step } from "../wasm/protocol.ts";

/** About one for each pixel. */
const MOST_POINTS = 800;

/** More would hide the graph. The worst are kept. */
const MOST_MARKS = 150;

/** A narrower stage has no room for its label. */
const NARROWEST_LABELLED = 0.1;

export class Graph {
  private readonly root: HTMLElement = element("review-graph");
  private readonly slider: HTMLInputElement = find("review-slider", HTMLInputElement);

  constructor(go: (position: number) => void) {
    this.slider.addEventListener("input", () => go(this.slider.valueAsNumber));
  }

  draw({ steps, stages, mistakes }: Review): void {
    this.slider.max = String(steps.length);
    find("review-area", SVGPathElement).setAttribute("d", outline(steps));
    const bands = stages.map((stage) => band(stage, steps.length));
    const marks = mistakes.slice(0, MOST_MARKS).map((step) => mark(step, steps.length));
    element("review-marks").replaceChildren(...bands, ...marks.toReversed());
  }

  point(position: number, description: string): void {
    this.slider.valueAsNumber = position;
    this.slider.ariaValueText = description;
    setVariables(this.root, { cursor: position / Math.max(1, Number(this.slider.max)) });
  }
}

/** In a unit square. A point that stands for several moves takes the lowest, so that dips show. */
function outline(steps: Step[]): string {
  const stride = Math.ceil(steps.length / MOST_POINTS);
  let path = "M0,1";
  for (let first = 0; first < steps.length; first += stride) {
    const span = steps.slice(first, first + stride);
    const lowest = Math.min(...span.map((step) => step.outlook));
    path += `V${1 - lowest}H${(first + span.length) / steps.length}`;
  }
  return `${path}V1Z`;
}

function band({ goal, first_move, last_move }: Stage, moves: number): HTMLElement {
  const width = (last_move - first_move + 1) / moves;
  const drawn = make("span", "band", width < NARROWEST_LABELLED ? "" : String(goal));
  setVariables(drawn, { x: (first_move - 1) / moves, width });
  return drawn;
}

function mark({ move, outlook, loss, grade }: Step, moves: number): HTMLElement {
  const drawn = make("span", `mark grade-${grade}`);
  setVariables(drawn, { x: (move - 1) / moves, y: outlook - loss });
  return drawn;
}
