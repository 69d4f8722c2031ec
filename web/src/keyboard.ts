// The one owner of the keys. They go to the open view, unless the user is typing, or has come to a
// control by the keyboard. A control that was clicked or tapped keeps none.

import { clearNotice } from "./notice.ts";
import type { View } from "./view.ts";
import type { Direction } from "./wasm/protocol.ts";

/** As in `tfe play`. */
const STEERING: Record<Direction, string[]> = {
  left: ["arrowleft", "a", "h"],
  right: ["arrowright", "d", "l"],
  up: ["arrowup", "w", "k"],
  down: ["arrowdown", "s", "j"],
};

const TEXT_FIELDS = "textarea, input[type=text]";
const STEERED_CONTROLS = "select, input";
const PRESSED_CONTROLS = "a, button, summary, label";

let cameByKeyboard: boolean = false;

function isIn(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.matches(selector);
}

function belongsToControl(event: KeyboardEvent): boolean {
  if (event.key === "Escape") return false;
  if (isIn(event, TEXT_FIELDS)) return true;
  const presses = [" ", "Enter"].includes(event.key) && isIn(event, PRESSED_CONTROLS);
  return cameByKeyboard && (presses || isIn(event, STEERED_CONTROLS));
}

/** Takes the keys back from a text field whose work is done. */
export function releaseKeys(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

export function listenToKeys(openView: () => View): void {
  addEventListener("pointerdown", () => (cameByKeyboard = false), { capture: true });
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") cameByKeyboard = true;
    if (event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]") || belongsToControl(event)) return;
    if (!cameByKeyboard || isIn(event, TEXT_FIELDS)) releaseKeys();
    const [view, key] = [openView(), event.key.toLowerCase()];
    const steered = Object.entries(STEERING).find(([, keys]) => keys.includes(key));
    const steer = steered && view.steer?.bind(view, steered[0] as Direction);
    const action = steer ?? view.keys[key];
    if (!action) return;
    event.preventDefault();
    clearNotice();
    action();
  });

  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !isIn(event, TEXT_FIELDS)) openView().paste?.(text);
  });
}
