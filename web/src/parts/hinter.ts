// Hints for whichever position is on the board now.

import { report } from "../notice.ts";
import { quickEngine } from "../wasm/engine.ts";
import type { Hint, Scene } from "../wasm/protocol.ts";

/** Asks for one hint at a time, so that fast play builds up no queue. */
export class Hinter {
  private readonly show: (scene: Scene, hint: Hint) => void;
  private wanted: Scene | undefined;
  private isBusy: boolean = false;

  constructor(show: (scene: Scene, hint: Hint) => void) {
    this.show = show;
  }

  want(scene: Scene | undefined): void {
    this.wanted = scene;
    if (scene && !this.isBusy) this.ask(scene).catch(report);
  }

  private async ask(scene: Scene): Promise<void> {
    this.isBusy = true;
    const hint = await quickEngine
      .ask("hint", { position: scene.position })
      .finally(() => (this.isBusy = false));
    if (scene !== this.wanted) this.want(this.wanted);
    else if (hint) this.show(scene, hint);
  }
}
