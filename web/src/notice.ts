// Messages for the user.

import { button, element } from "./dom.ts";
import { Stopped } from "./wasm/engine.ts";

const notice = element("notice");
const text = element("notice-text");
const announcer = element("announcer");
button("notice-close", clearNotice);

export function notify(message: string): void {
  notice.hidden = false;
  text.textContent = message;
}

export function clearNotice(): void {
  notice.hidden = true;
  text.textContent = "";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function report(error: unknown): void {
  if (!(error instanceof Stopped)) notify(messageOf(error));
}

/** Tells a screen reader what others can see on the board. */
export function announce(message: string): void {
  announcer.textContent = message;
}
