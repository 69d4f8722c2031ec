// What the page asks of each of its views.

import type { Direction } from "./wasm/protocol.ts";

export interface View {
  /** Shows what the address asks for. It is called again whenever that changes. */
  enter(query: URLSearchParams): void;
  /** Stops any work that only this view needs. */
  leave?(): void;
  /** Hears the arrows and their letters. */
  steer?(direction: Direction): void;
  /** Its other keys, by `KeyboardEvent.key` in lower case. */
  readonly keys: Record<string, () => void>;
  /** Hears text that is pasted outside any field. */
  paste?(text: string): void;
}
