// A small picture of a board, in colours alone.

import { make, setVariables } from "../dom.ts";
import { shadeOf } from "./board.ts";

export function miniature(tiles: number[], columns: number): HTMLElement {
  const cells = tiles.map((tile) => make("span", tile ? shadeOf(tile) : ""));
  const picture = make("span", "miniature", ...cells);
  setVariables(picture, { columns });
  return picture;
}
