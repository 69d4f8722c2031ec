// One question at a time, in the page's own dialog.

import { button, find, setText } from "../dom.ts";

const dialog = find("dialog", HTMLDialogElement);
const field = find("dialog-field", HTMLInputElement);
button("dialog-cancel", () => dialog.close());

/** Gives the text of the field, which is shown if it has an `initial` one; undefined if cancelled. */
export function ask(
  question: string,
  action: string,
  initial?: string,
): Promise<string | undefined> {
  setText("dialog-question", question);
  setText("dialog-confirm", action);
  field.hidden = initial === undefined;
  field.value = initial ?? "";
  dialog.returnValue = "";
  dialog.showModal();
  field.select();
  return new Promise((resolve) => {
    const answer = (): void => resolve(dialog.returnValue ? field.value : undefined);
    dialog.addEventListener("close", answer, { once: true });
  });
}
