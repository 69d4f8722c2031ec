// A menu of tiles over each cell. The browser's own menus work by touch, by typing and by voice.

import { make } from "../dom.ts";
import type { Scene } from "../wasm/protocol.ts";
import { placeOf } from "./board.ts";

export class CellEditor {
  private readonly root: HTMLElement;
  private readonly edit: (cell: number, tile: number) => void;
  private menus: HTMLSelectElement[] = [];
  /** The size and tiles that the menus were made for. */
  private shape: string = "";

  constructor(root: HTMLElement, edit: (cell: number, tile: number) => void) {
    this.root = root;
    this.edit = edit;
  }

  show(scene: Scene): void {
    const shape = `${scene.size} ${scene.allowed.length}`;
    if (shape !== this.shape) {
      this.shape = shape;
      this.menus = scene.tiles.map((_, cell) => this.menu(scene, cell));
      this.root.replaceChildren(...this.menus);
    }
    for (const [cell, menu] of this.menus.entries()) menu.value = String(scene.tiles[cell]);
  }

  private menu(scene: Scene, cell: number): HTMLSelectElement {
    const options = scene.allowed.map((tile) => new Option(String(tile)));
    const menu = make("select", "", new Option("0 (empty)", "0"), ...options);
    const { row, column } = placeOf(scene, cell);
    menu.ariaLabel = `Row ${row + 1}, column ${column + 1}`;
    menu.addEventListener("change", () => this.edit(cell, Number(menu.value)));
    return menu;
  }
}
