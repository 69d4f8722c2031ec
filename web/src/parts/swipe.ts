// Swipes by finger, pen or mouse.

import type { Direction } from "../wasm/protocol.ts";

/** In pixels. A shorter stroke is a tap. */
const LEAST_STROKE = 24;

/** A swipe counts as soon as it is long enough, and once for each touch. */
export function listenToSwipes(area: HTMLElement, swipe: (direction: Direction) => void): void {
  let start: PointerEvent | undefined;
  area.addEventListener("pointerdown", (event) => {
    const isOnControl =
      event.target instanceof Element && event.target.closest("a, button, .curtain");
    if (!event.isPrimary || event.button !== 0 || isOnControl) return;
    start = event;
    area.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", (event) => {
    if (start?.pointerId !== event.pointerId) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(across, down) < LEAST_STROKE) return;
    start = undefined;
    if (Math.abs(across) > Math.abs(down)) swipe(across < 0 ? "left" : "right");
    else swipe(down < 0 ? "up" : "down");
  });
  area.addEventListener("lostpointercapture", () => (start = undefined));
}
