// Analyse: a board on which to try moves. The address holds its position.

import { address, countIn, positionIn, replaceLink, showAddress } from "../address.ts";
import { button, element, setAvailable, setLink, setText } from "../dom.ts";
import { announce, report } from "../notice.ts";
import { Board } from "../parts/board.ts";
import { BoardForm } from "../parts/board-form.ts";
import { CellEditor } from "../parts/cell-editor.ts";
import { describeMove } from "../parts/speech.ts";
import { variations } from "../parts/variations.ts";
import type { View } from "../view.ts";
import { afterMove, type Game } from "../wasm/game.ts";
import type { Direction, Line, Position, Scene } from "../wasm/protocol.ts";
import { AnalysisFigures } from "./analysis-figures.ts";
import { MoveTree } from "./move-tree.ts";

/** Shown until the user brings a board: a close call on the way to 32768. */
const EXAMPLE: Position = { board: "edc29ab112100010" };

/** In milliseconds. */
const CONFIRMATION_TIME = 1500;

export class Analyse implements View {
  readonly keys: Record<string, () => void> = {
    e: () => this.toggleEditor(),
    escape: () => (this.editor.isOpen ? this.closeEditor() : this.figures.search.stop()),
    u: () => this.go(this.tree.current.parent),
    backspace: () => this.go(this.tree.current.parent),
    r: () => this.go(this.tree.current.next),
    ...Object.fromEntries([..."0123456789"].map((key) => [key, () => this.editor.type(key)])),
  };

  private readonly game: Game;
  private readonly tree: MoveTree = new MoveTree(EXAMPLE);
  private readonly board: Board = new Board(element("analyse-board"), (way) => this.steer(way));
  private readonly editor: CellEditor = new CellEditor(
    element("analyse-editor"),
    element("analyse-palette"),
  );
  private readonly figures: AnalysisFigures = new AnalysisFigures(this.board, {
    move: (direction) => this.move(direction),
    follow: (line) => this.follow(line),
    targetChanged: () => this.show(),
  });
  private readonly form: BoardForm;
  private readonly chooseTiles: HTMLElement = button("analyse-choose", () => {
    this.chooseTiles.ariaPressed = String(this.chooseTiles.ariaPressed !== "true");
  });
  /** The board as it is being edited. */
  private draft: Scene | undefined;

  constructor(game: Game) {
    this.game = game;
    this.form = new BoardForm(element("analyse-form"), game, (scene) => this.begin(scene));
    button("analyse-back", () => this.go(this.tree.current.parent));
    button("analyse-forward", () => this.go(this.tree.current.next));
    button("analyse-edit", () => this.toggleEditor());
    button("analyse-clear", () => this.edit(this.game("clear", { position: this.scene.position })));
    button("analyse-share", () => void this.copyLink().catch(report));
  }

  enter(query: URLSearchParams): void {
    const given = positionIn(query);
    try {
      const position = given && this.game("describe", { position: given }).position;
      const [points, game] = [countIn(query, "points") ?? 0, query.get("game") ?? undefined];
      if (position) this.tree.visit({ position, points, game });
    } catch (error) {
      report(error);
    }
    this.draw(given ? (query.get("target") ?? "") : this.figures.target);
    replaceLink(this.address());
  }

  leave(): void {
    if (this.draft?.largest) this.tree.visit({ position: this.draft.position, points: 0 });
    this.figures.rest();
  }

  steer(direction: Direction): void {
    if (this.editor.isOpen) this.editor.steer(direction);
    else this.move(direction);
  }

  paste(text: string): void {
    this.form.paste(text);
  }

  private get scene(): Scene {
    return this.game("describe", { position: this.tree.current.position });
  }

  private move(direction: Direction): void {
    const before = this.scene;
    const slid = before.moves[direction];
    if (this.editor.isOpen || !slid) return announce(describeMove(before, direction, before));
    const arrive = (after: Scene, shown?: Direction): void => {
      this.tree.grow(direction, slid.points, after.position);
      this.show(shown);
      announce(describeMove(before, direction, after));
    };
    if (this.chooseTiles.ariaPressed !== "true") {
      return arrive(afterMove(this.game, before.position, direction), direction);
    }
    const scene = this.game("describe", { position: slid.position });
    this.figures.rest("Tap an empty cell, and pick the new tile.");
    this.board.show(scene, direction);
    this.editor.show({
      scene,
      cells: scene.tiles.flatMap((tile, cell) => (tile ? [] : cell)),
      tiles: scene.new_tiles,
      pick: (cell, tile) => arrive(this.game("edit", { position: slid.position, cell, tile })),
    });
  }

  private follow(line: Line): void {
    for (const { move, board } of line) {
      const { moves, position } = this.scene;
      this.tree.grow(move, moves[move]?.points ?? 0, { ...position, board });
    }
    this.show();
  }

  private go(place: number | undefined): void {
    if (this.editor.isOpen) return this.closeEditor();
    if (place === undefined) return;
    const { parent, move } = this.tree.at(place);
    const isNext = parent === this.tree.place;
    this.tree.go(place);
    this.show(isNext ? move : undefined);
  }

  private begin({ position }: Scene): void {
    this.tree.visit({ position, points: 0 });
    this.draw("");
    showAddress(this.address(), "push");
  }

  private toggleEditor(): void {
    if (this.editor.isOpen) this.closeEditor();
    else this.edit(this.scene);
  }

  private edit(scene: Scene): void {
    this.draft = scene;
    this.figures.rest("Tap a cell, and pick its tile.");
    this.board.show(scene);
    this.editor.show({
      scene,
      cells: [...scene.tiles.keys()],
      tiles: [0, ...scene.allowed],
      pick: (cell, tile) => this.edit(this.game("edit", { position: scene.position, cell, tile })),
    });
    this.showControls();
  }

  private closeEditor(): void {
    if (this.draft?.largest) this.begin(this.draft);
    else this.show();
  }

  private show(move?: Direction): void {
    this.draw(this.figures.target, move);
    showAddress(this.address(), "push");
  }

  private draw(target: string, move?: Direction): void {
    const { scene } = this;
    this.draft = undefined;
    this.editor.show(undefined);
    this.board.show(scene, move);
    this.figures.show(scene, target);
    element("analyse-tree").replaceChildren(...variations(this.tree, (place) => this.go(place)));
    this.showControls();
  }

  private showControls(): void {
    const { position, parent, next, points, game } = this.tree.current;
    setText("analyse-edit", this.draft ? "Done" : "Edit");
    element("analyse-clear").hidden = !this.draft;
    for (const id of ["back", "forward", "choose"]) element(`analyse-${id}`).hidden = !!this.draft;
    setAvailable(element("analyse-back"), parent !== undefined);
    setAvailable(element("analyse-forward"), next !== undefined);
    setLink("analyse-play", address("play", game ? { game } : { ...position, points }));
    setLink("analyse-practise", address("practise", position));
  }

  private address(): string {
    return address("analyse", { ...this.tree.current.position, target: this.figures.target });
  }

  private async copyLink(): Promise<void> {
    // Browsers offer a clipboard only over HTTPS, or to the same machine.
    if (!isSecureContext) throw new Error("Copy the link from the address bar.");
    await navigator.clipboard.writeText(new URL(this.address(), location.href).href);
    setText("analyse-share", "Copied");
    announce("The link is copied.");
    setTimeout(() => setText("analyse-share", "Copy link"), CONFIRMATION_TIME);
  }
}
