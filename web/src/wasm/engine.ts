// The engine's module, in a worker that can be stopped.

import { download, files } from "../downloads.ts";
import { compile } from "./module.ts";
import type { Answer, EngineCalls, Job, Message } from "./protocol.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

/** All workers share one module. */
async function loadEngine(): Promise<WebAssembly.Module> {
  const packed = await download(files.engine);
  return (compiled ??= compile(packed));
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
    const send = (job: Omit<Job, "module">): Promise<Answer> =>
      this.stops === stopsBefore
        ? this.send({ module, ...job }, onProgress as never)
        : Promise.reject(new Stopped());
    const answer = await send({ request: { [name]: request }, file });
    if ("reply" in answer) return answer.reply as never;
    if ("error" in answer) throw new Error(answer.error);
    const network = await download(files.networks[answer.needs]!);
    const supplied = await send({
      request: { supply: {} },
      file: new Uint8Array(await network.arrayBuffer()),
    });
    if ("error" in supplied) throw new Error(supplied.error);
    return this.ask(name, request, { file, onProgress });
  }

  private send(job: Job, onProgress?: (progress: unknown) => void): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const hear = (message: Message): void => {
        if ("progress" in message) return onProgress?.(message.progress);
        this.waiting.shift();
        resolve(message);
      };
      this.waiting.push({ hear, reject });
      this.worker ??= this.startWorker();
      this.worker.postMessage(job, []);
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
    const worker = new Worker(files.worker.url);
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
