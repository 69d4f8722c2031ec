// Messages for the user.

import { button, element } from "./dom.ts";
import { Stopped } from "./wasm/engine.ts";

const notice = element("notice");
const text = element("notice-text");
const announcer = element("announcer");
button("notice-close", () => warn(""));
addEventListener("online", clearNotice);

/** How the libraries name an option in their advice, and how the page does. */
const OPTIONS: [RegExp, string][] = [
  [/say so with the option exponents/, "tick “Exponents”"],
  [/say so with the option size=(\w+)/, "choose the size $1"],
];

/** Whether the notice stays until the user closes it. */
let isLasting: boolean = false;

/** Until the user's next action. */
export function notify(message: string): void {
  if (isLasting) return;
  notice.hidden = message === "";
  text.textContent = message;
}

/** For what may cost the user a game. */
export function warn(message: string): void {
  isLasting = false;
  notify(message);
  isLasting = message !== "";
}

export function clearNotice(): void {
  notify("");
}

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return OPTIONS.reduce((said, [option, words]) => said.replace(option, words), message);
}

export function report(error: unknown): void {
  if (!(error instanceof Stopped)) notify(messageOf(error));
}

/** Tells a screen reader what others can see on the board. */
export function announce(message: string): void {
  announcer.textContent = message;
}
