// Tap a cell, and pick its tile. The arrows choose a cell too, and a tile can be typed.

import { makeButton, setAvailable } from "../dom.ts";
import type { Direction, Scene } from "../wasm/protocol.ts";
import { placeOf, shadeOf } from "./board.ts";

/** In milliseconds. A digit that comes later begins another number. */
const TYPING_PAUSE = 1000;

const STEPS: Record<Direction, [rows: number, columns: number]> = {
  left: [0, -1],
  right: [0, 1],
  up: [-1, 0],
  down: [1, 0],
};

export interface Choices {
  scene: Scene;
  /** Those that may be changed. */
  cells: number[];
  /** 0 empties a cell. */
  tiles: number[];
  pick(cell: number, tile: number): void;
}

export class CellEditor {
  private readonly overlay: HTMLElement;
  private readonly palette: HTMLElement;
  private choices: Choices | undefined;
  private selected: number = 0;
  private typed: { digits: string; at: number } = { digits: "", at: 0 };

  constructor(overlay: HTMLElement, palette: HTMLElement) {
    this.overlay = overlay;
    this.palette = palette;
  }

  get isOpen(): boolean {
    return this.choices !== undefined;
  }

  /** With no `choices` it closes. */
  show(choices: Choices | undefined): void {
    const before = this.choices;
    this.choices = choices;
    this.overlay.hidden = this.palette.hidden = !choices;
    if (!choices) return;
    // The buttons stay while they can, so that the keyboard's focus does.
    const form = (of?: Choices): string => JSON.stringify([of?.scene.size, of?.cells, of?.tiles]);
    if (form(before) === form(choices)) return;
    const { scene, cells, tiles } = choices;
    this.overlay.replaceChildren(...scene.tiles.map((_, cell) => this.cellButton(choices, cell)));
    this.palette.replaceChildren(...tiles.map((tile) => this.tileButton(tile)));
    this.select(cells[0] ?? 0);
  }

  steer(direction: Direction): void {
    if (!this.choices) return;
    const { scene } = this.choices;
    const [{ row, column }, [down, across]] = [placeOf(scene, this.selected), STEPS[direction]];
    const wrapped = (place: number, count: number): number => (place + count) % count;
    this.select(
      wrapped(row + down, scene.rows) * scene.columns + wrapped(column + across, scene.columns),
    );
  }

  type(digit: string): void {
    const goesOn = performance.now() - this.typed.at < TYPING_PAUSE;
    const longer = goesOn ? this.typed.digits + digit : digit;
    const fits = this.choices?.tiles.some((tile) => String(tile).startsWith(longer));
    this.typed = { digits: fits ? longer : digit, at: performance.now() };
    this.pick(Number(this.typed.digits));
  }

  private pick(tile: number): void {
    const { choices, selected } = this;
    if (choices?.tiles.includes(tile) && choices.cells.includes(selected)) {
      choices.pick(selected, tile);
    }
  }

  private select(cell: number): void {
    this.selected = cell;
    this.typed.digits = "";
    for (const [other, button] of [...this.overlay.children].entries()) {
      button.ariaPressed = String(other === cell);
    }
  }

  private cellButton({ scene, cells }: Choices, cell: number): HTMLElement {
    const button = makeButton("", () => cells.includes(cell) && this.select(cell));
    const { row, column } = placeOf(scene, cell);
    button.ariaLabel = `Row ${row + 1}, column ${column + 1}`;
    setAvailable(button, cells.includes(cell));
    return button;
  }

  private tileButton(tile: number): HTMLElement {
    return makeButton(tile ? shadeOf(tile) : "", () => this.pick(tile), String(tile || "Empty"));
  }
}
