// The engine's module, in a worker that can be stopped.

import { download } from "./module.ts";
import type { EngineCalls, Job, Message } from "./protocol.ts";

let loading: Promise<WebAssembly.Module> | undefined;

/** All workers share one download. One that failed is tried again by the next call. */
export function loadEngine(): Promise<WebAssembly.Module> {
  loading ??= download("engine").catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Ends a request whose answer is no longer wanted. It is not a fault to report. */
export class Stopped extends Error {}

interface Extras<Progress> {
  file?: Uint8Array;
  onProgress?: (progress: Progress) => void;
}

interface Waiting {
  hear(message: Message): void;
  reject(error: Error): void;
}

/** Answers requests in turn. */
export class Engine {
  private worker: Worker | undefined;
  private waiting: Waiting[] = [];
  private stops: number = 0;

  async ask<Name extends keyof EngineCalls>(
    name: Name,
    request: EngineCalls[Name]["request"],
    { file, onProgress }: Extras<EngineCalls[Name]["progress"]> = {},
  ): Promise<EngineCalls[Name]["reply"]> {
    const stopsBefore = this.stops;
    const module = await loadEngine();
    if (this.stops !== stopsBefore) throw new Stopped();
    return new Promise((resolve, reject) => {
      const hear = (message: Message): void => {
        if ("progress" in message) return onProgress?.(message.progress as never);
        this.waiting.shift();
        if ("error" in message) reject(new Error(message.error));
        else resolve(message.reply as never);
      };
      this.waiting.push({ hear, reject });
      this.worker ??= this.startWorker();
      this.worker.postMessage({ module, request: { [name]: request }, file } satisfies Job);
    });
  }

  /** A busy module hears nothing, so the only way to stop it is to end its worker. */
  stop(reason: Error = new Stopped()): void {
    this.stops += 1;
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(reason);
  }

  private startWorker(): Worker {
    const worker = new Worker("worker.js");
    worker.addEventListener("message", (event: MessageEvent<Message>) => {
      if (worker === this.worker) this.waiting[0]?.hear(event.data);
    });
    worker.addEventListener("error", () =>
      this.stop(new Error("The engine could not be started. Check the connection and try again.")),
    );
    return worker;
  }
}

/** For work of a few milliseconds. It is never stopped, so its network stays unpacked. */
export const quickEngine: Engine = new Engine();
