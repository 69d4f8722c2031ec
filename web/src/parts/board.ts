// Draws a board: sliding tiles for the eye, over a table for screen readers.

import { make, setVariables } from "../dom.ts";
import type { Direction, Scene, Slide } from "../wasm/protocol.ts";
import { listenToSwipes } from "./swipe.ts";

/** The style sheet's last colour, which larger tiles share. */
const LAST_SHADE = 16;

export function shadeOf(tile: number): string {
  return `shade-${Math.min(Math.log2(tile), LAST_SHADE)}`;
}

export class Board {
  private readonly root: HTMLElement;
  private readonly cells: HTMLElement = make("div", "cells");
  private readonly tiles: HTMLElement = make("div", "tiles");
  private readonly pointer: HTMLElement = make("div", "pointer");
  private readonly playedPointer: HTMLElement = make("div", "pointer");
  private scene: Scene | undefined;

  constructor(root: HTMLElement, swipe: (direction: Direction) => void) {
    this.root = root;
    this.cells.role = "table";
    this.cells.ariaLabel = "Board";
    this.tiles.ariaHidden = "true";
    root.prepend(this.cells, this.tiles, this.playedPointer, this.pointer);
    listenToSwipes(root, swipe);
  }

  /** The tiles slide if `move` led here from the scene shown before. */
  show(scene: Scene, move?: Direction): void {
    const before = this.scene;
    this.scene = scene;
    setVariables(this.root, { rows: scene.rows, columns: scene.columns });
    this.cells.replaceChildren(...tableRows(scene));
    const slides = move && before?.moves[move]?.slides;
    const tiles = scene.tiles.flatMap((tile, cell) => {
      if (tile === 0) return [];
      return slides ? arriving(scene, before, slides, cell) : [drawTile(scene, tile, cell)];
    });
    this.tiles.replaceChildren(...tiles);
    this.point(null);
  }

  /** Marks the edges that the `best` move and a worse one that was `played` go toward. */
  point(best: Direction | null, played: Direction | null = null): void {
    this.pointer.className = `pointer ${best ?? ""}`;
    this.playedPointer.className = `pointer played ${(played !== best && played) || ""}`;
  }
}

function tableRows({ rows, columns, tiles }: Scene): HTMLElement[] {
  const drawCell = (tile: number): HTMLElement =>
    Object.assign(make("div", "cell", make("span", "spoken", String(tile || "empty"))), {
      role: "cell",
    });
  return Array.from({ length: rows }, (_, row) => {
    const cells = tiles.slice(row * columns, (row + 1) * columns).map(drawCell);
    return Object.assign(make("div", "row", ...cells), { role: "row" });
  });
}

/** What ends a move in `cell`: a tile that slid, two that a merged one then covers, or a new one. */
function arriving(scene: Scene, before: Scene, slides: Slide[], cell: number): HTMLElement[] {
  const sources = slides.filter(([, to]) => to === cell);
  const drawn = sources.map(([from]) => {
    const tile = drawTile(scene, before.tiles[from] ?? 0, cell, "slid");
    const { row, column } = placeOf(scene, from);
    setVariables(tile, { "from-row": row, "from-column": column });
    return tile;
  });
  if (sources.length === 1) return drawn;
  return [...drawn, drawTile(scene, scene.tiles[cell] ?? 0, cell, drawn.length ? "merged" : "new")];
}

function drawTile(scene: Scene, tile: number, cell: number, motion: string = ""): HTMLElement {
  const drawn = make("div", `tile ${shadeOf(tile)} ${motion}`, String(tile));
  setVariables(drawn, { ...placeOf(scene, cell), digits: String(tile).length });
  return drawn;
}

export function placeOf({ columns }: Scene, cell: number): { row: number; column: number } {
  return { row: Math.floor(cell / columns), column: cell % columns };
}
