// The four moves of a position, each with its figure and a bar.

import { make, setAvailable, setVariables } from "../dom.ts";
import { chance, MOVE_NAMES, whole } from "../format.ts";
import { DIRECTIONS, type Direction, type Hint, type Scene } from "../wasm/protocol.ts";
import { miniature } from "./miniature.ts";

export interface Figure {
  text: string;
  /** The bar's length, from 0 to 1. */
  share: number;
  /** A smaller line beneath. */
  detail?: string;
}

export interface Ratings {
  best: Direction | null;
  /** In a review, the move that was made. */
  played?: Direction;
  figure(direction: Direction): Figure | undefined;
}

/** Of a figure that is no chance, and so gets no per cent sign. */
const ROUGH_DECIMALS = 3;

export function ratingsOf({
  best,
  outlooks,
  goal,
}: Pick<Hint, "best" | "outlooks" | "goal">): Ratings {
  return {
    best,
    figure(direction: Direction): Figure | undefined {
      const share = outlooks[direction];
      if (share === null) return undefined;
      return { text: goal ? chance(share) : share.toFixed(ROUGH_DECIMALS), share };
    },
  };
}

/** One row. It keeps its elements, so that focus and clicks survive new figures. */
class Row {
  readonly root: HTMLButtonElement;
  private readonly direction: Direction;
  private readonly picture: HTMLElement = make("span", "picture");
  private readonly tags: HTMLElement = make("span", "tags");
  private readonly figure: HTMLElement = make("span", "figure");
  private readonly detail: HTMLElement = make("span", "detail");

  constructor(direction: Direction, choose: (direction: Direction) => void) {
    this.direction = direction;
    const name = make("span", "name", make("span", `arrow ${direction}`), MOVE_NAMES[direction]);
    const parts = [this.picture, name, this.tags, this.figure, make("span", "bar"), this.detail];
    this.root = make("button", "move", ...parts);
    this.root.addEventListener("click", () => choose(direction));
  }

  show(scene: Scene, ratings?: Ratings): void {
    const after = scene.moves[this.direction];
    const figure = after ? ratings?.figure(this.direction) : undefined;
    const [isBest, isPlayed] = [ratings?.best, ratings?.played].map((of) => of === this.direction);
    setAvailable(this.root, after !== null);
    setVariables(this.root, { share: figure?.share ?? 0 });
    this.root.classList.toggle("best", isBest);
    this.picture.replaceChildren(miniature((after ?? scene).tiles, scene.columns));
    this.tags.textContent = [isPlayed && "played", isBest && "best"].filter(Boolean).join(", ");
    this.figure.textContent = after ? (figure?.text ?? "") : "illegal";
    this.detail.textContent = figure?.detail ?? (after?.points ? `+${whole(after.points)}` : "");
  }
}

export class MoveList {
  private readonly rows: Row[];

  constructor(root: HTMLElement, choose: (direction: Direction) => void) {
    this.rows = DIRECTIONS.map((direction) => new Row(direction, choose));
    root.append(...this.rows.map((row) => row.root));
  }

  show(scene: Scene, ratings?: Ratings): void {
    for (const row of this.rows) row.show(scene, ratings);
  }
}
