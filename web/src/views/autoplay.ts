// The computer playing, at a chosen speed.

import { button, element, find } from "../dom.ts";
import { whole } from "../format.ts";
import { report } from "../notice.ts";
import { quickEngine } from "../wasm/engine.ts";
import type { Direction, GameState } from "../wasm/protocol.ts";

/** Moves a second, for each notch of the slider. */
const SPEEDS: number[] = [0.5, 1, 2, 4, 8, 16, 40, 100, 400, Infinity];

/** Faster play is drawn several moves at a time. */
const DRAWINGS_A_SECOND = 20;

/** About a tenth of a second of work, so that the board keeps moving at full speed. */
const LARGEST_BATCH = 200;

interface Player {
  state(): GameState;
  step(moves: Direction[]): void;
  speedChanged(): void;
}

export class Autoplay {
  private readonly player: Player;
  private readonly toggleButton: HTMLElement = button("play-auto", () => this.toggle());
  private readonly slider: HTMLInputElement = find("play-speed", HTMLInputElement);
  /** Stands for the run under way, so that a stopped run's late answer is dropped. */
  private run: object | undefined;

  constructor(player: Player, notch: number) {
    this.player = player;
    this.slider.max = String(SPEEDS.length - 1);
    this.slider.valueAsNumber = notch;
    this.slider.addEventListener("input", () => this.changeSpeed(0));
    this.showSpeed();
  }

  get isOn(): boolean {
    return this.run !== undefined;
  }

  get notch(): number {
    return this.slider.valueAsNumber;
  }

  toggle(): void {
    if (this.run) return this.stop();
    this.run = {};
    this.toggleButton.ariaPressed = "true";
    this.play(this.run).catch((error: unknown) => {
      this.stop();
      report(error);
    });
  }

  stop(): void {
    this.run = undefined;
    this.toggleButton.ariaPressed = "false";
  }

  changeSpeed(notches: number): void {
    this.slider.valueAsNumber += notches;
    this.showSpeed();
    this.player.speedChanged();
  }

  private get speed(): number {
    return SPEEDS[this.notch] ?? Infinity;
  }

  private showSpeed(): void {
    const rate = this.speed < 1 ? `A move in ${1 / this.speed} s` : `${whole(this.speed)} a second`;
    const text = this.speed === Infinity ? "Full speed" : rate;
    element("play-speed-text").textContent = text;
    this.slider.ariaValueText = text;
  }

  private async play(run: object): Promise<void> {
    while (this.run === run) {
      const [{ saved, scene }, started] = [this.player.state(), performance.now()];
      if (scene.over) return this.stop();
      const count = Math.min(Math.ceil(this.speed / DRAWINGS_A_SECOND), LARGEST_BATCH);
      const moves = await quickEngine.ask("play", { saved, count });
      if (this.run !== run) return;
      this.player.step(moves);
      const rest = started + (1000 * count) / this.speed - performance.now();
      if (rest > 0) await new Promise((wake) => setTimeout(wake, rest));
    }
  }
}
