// A tree of moves as it is written in chess books: other tries stand in brackets.

import { make, makeButton } from "../dom.ts";
import { MOVE_NAMES } from "../format.ts";
import type { MoveTree } from "../views/move-tree.ts";
import type { Direction } from "../wasm/protocol.ts";

export function moveChip(number: number, move: Direction, action: () => void): HTMLElement {
  const chip = makeButton("chip", action, `${number}`, make("span", `arrow ${move}`));
  chip.ariaLabel = `${number}. ${MOVE_NAMES[move]}`;
  return chip;
}

export function variations(tree: MoveTree, go: (place: number) => void): HTMLElement[] {
  const marked = (chip: HTMLElement, place: number): HTMLElement =>
    Object.assign(chip, { ariaCurrent: String(place === tree.place) });
  const chipOf = (place: number, number: number): HTMLElement =>
    marked(
      moveChip(number, tree.at(place).move!, () => go(place)),
      place,
    );

  function after(start: number, first: number): HTMLElement[] {
    const drawn: HTMLElement[] = [];
    let [main, ...others] = tree.childrenOf(start);
    for (let number = first; main !== undefined; number += 1) {
      const bracket = (other: number): HTMLElement =>
        make("span", "variation", chipOf(other, number), ...after(other, number + 1));
      drawn.push(chipOf(main, number), ...others.map(bracket));
      [main, ...others] = tree.childrenOf(main);
    }
    return drawn;
  }

  const root = tree.path()[0]!;
  return [
    marked(
      makeButton("chip", () => go(root), "Start"),
      root,
    ),
    ...after(root, 1),
  ];
}
