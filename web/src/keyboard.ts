// Sends keys to the view that is open, unless a control needs them.

import type { View } from "./view.ts";
import type { Direction } from "./wasm/protocol.ts";

/** As in `tfe play`. */
const STEERING: Record<Direction, string[]> = {
  left: ["arrowleft", "a", "h"],
  right: ["arrowright", "d", "l"],
  up: ["arrowup", "w", "k"],
  down: ["arrowdown", "s", "j"],
};

const FIELDS = "textarea, select, input:not([type=checkbox], [type=file])";
const PRESSED_BY_SPACE = "button, summary, input";

function isIn(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.matches(selector);
}

export function listenToKeys(openView: () => View): void {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isIn(event, FIELDS)) return;
    const key = event.key.toLowerCase();
    if (key === " " && isIn(event, PRESSED_BY_SPACE)) return;
    const view = openView();
    const steered = Object.entries(STEERING).find(([, keys]) => keys.includes(key));
    const action = steered ? (): void => view.steer(steered[0] as Direction) : view.keys[key];
    if (!action) return;
    event.preventDefault();
    action();
  });

  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !isIn(event, FIELDS)) openView().paste?.(text);
  });
}
