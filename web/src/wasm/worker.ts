// Runs the engine's module off the page's thread.

import { instantiate, type Send } from "./module.ts";
import type { Job } from "./protocol.ts";

let engine: Promise<Send> | undefined;

async function work({ module, request, file }: Job): Promise<void> {
  try {
    engine ??= instantiate(module);
    (await engine)(request, (message) => postMessage(message), file);
  } catch (error) {
    // A trap leaves the module's memory in doubt, so the next job gets a new one.
    engine = undefined;
    postMessage({ error: `The engine failed, perhaps for lack of memory (${String(error)}).` });
  }
}

addEventListener("message", (event: MessageEvent<Job>) => void work(event.data));
