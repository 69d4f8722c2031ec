// The outlook over a game. A tap or a drag with the mouse picks a place, and a hidden slider does
// that for the keyboard. A finger that moves only scrolls.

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
    const pointAt = ({ clientX }: MouseEvent): void => {
      const { left, width } = this.root.getBoundingClientRect();
      go(Math.round(((clientX - left) / width) * Number(this.slider.max)));
    };
    this.root.addEventListener("click", (event) => event.target === this.slider || pointAt(event));
    this.root.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons === 1) pointAt(event);
    });
  }

  draw({ steps, stages, mistakes, over }: Review): void {
    this.slider.max = String(steps.length);
    const line = outline(steps) + (over && steps[0] ? "V1" : "");
    find("review-line", SVGPathElement).setAttribute("d", line);
    find("review-area", SVGPathElement).setAttribute("d", line && `${line}V1H0Z`);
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
  let path = steps[0] ? `M0,${1 - steps[0].outlook}` : "";
  for (let first = 0; first < steps.length; first += stride) {
    const span = steps.slice(first, first + stride);
    const lowest = Math.min(...span.map((step) => step.outlook - step.loss));
    path += `V${1 - lowest}H${(first + span.length) / steps.length}`;
  }
  return path;
}

function band({ name, first_move, last_move }: Stage, moves: number): HTMLElement {
  const width = (last_move - first_move + 1) / moves;
  const drawn = make("span", "band", width < NARROWEST_LABELLED ? "" : name);
  setVariables(drawn, { x: (first_move - 1) / moves, width });
  return drawn;
}

function mark({ move, outlook, loss, grade }: Step, moves: number): HTMLElement {
  const drawn = make("span", `mark grade-${grade}`);
  setVariables(drawn, { x: (move - 1) / moves, y: outlook - loss });
  return drawn;
}
