// The moves that were tried on the analysis board, in this tab.

import { Store } from "../storage.ts";
import type { Direction, Position } from "../wasm/protocol.ts";

/** Beyond so many, the next new board clears the earlier trees. */
const MOST_NODES = 5000;

export interface TreeNode {
  position: Position;
  /** The place of the node before it, and the move from there. A root has neither. */
  parent?: number;
  move?: Direction;
  /** The place of the child that was visited last. */
  next?: number;
  /** The score so far, if the root came with one. */
  points: number;
  /** The id of the game that stands on a root. */
  game?: string;
}

interface Kept {
  nodes: TreeNode[];
  place: number;
}

const store = new Store<Kept>("analysis", { nodes: [], place: 0 }, "sessionStorage");

export class MoveTree {
  private readonly kept: Kept = store.load();

  constructor(first: Position) {
    if (!this.kept.nodes[this.kept.place]) this.plant({ position: first, points: 0 });
  }

  get place(): number {
    return this.kept.place;
  }

  get current(): TreeNode {
    return this.at(this.place);
  }

  at(place: number): TreeNode {
    return this.kept.nodes[place]!;
  }

  /** From the root to the current node. */
  path(): number[] {
    const path = [];
    for (let at: number | undefined = this.place; at !== undefined; at = this.at(at).parent) {
      path.unshift(at);
    }
    return path;
  }

  childrenOf(place: number): number[] {
    return this.kept.nodes.flatMap(({ parent }, child) => (parent === place ? child : []));
  }

  go(place: number): void {
    this.kept.place = place;
    for (const at of this.path().slice(1)) this.at(this.at(at).parent!).next = at;
    store.save(this.kept);
  }

  /** Goes to the latest node that holds the `root`'s position, or else begins a tree with it. */
  visit(root: TreeNode): void {
    const holds = (node: TreeNode): boolean =>
      node.position.board === root.position.board && node.position.spawns === root.position.spawns;
    const known = holds(this.current) ? this.place : this.kept.nodes.findLastIndex(holds);
    if (known < 0) return this.plant(root);
    if (root.game) Object.assign(this.at(known), { game: root.game, points: root.points });
    this.go(known);
  }

  plant(root: TreeNode): void {
    if (this.kept.nodes.length >= MOST_NODES) this.kept.nodes = [];
    this.go(this.kept.nodes.push(root) - 1);
  }

  /** Goes on by `move`, which scored `points` and led to `position`. */
  grow(move: Direction, points: number, position: Position): void {
    const isSame = (child: number): boolean =>
      this.at(child).move === move && this.at(child).position.board === position.board;
    const child = { position, parent: this.place, move, points: this.current.points + points };
    this.go(this.childrenOf(this.place).find(isSame) ?? this.kept.nodes.push(child) - 1);
  }
}
