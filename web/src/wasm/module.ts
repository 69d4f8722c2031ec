// Passes messages to and from a WebAssembly module.

import type { Message } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  respond(): void;
}

/** Sends one request. `hear` gets every message of the answer before this returns. */
export type Send = (request: object, hear: (message: Message) => void, file?: Uint8Array) => void;

export async function compile(packed: Blob): Promise<WebAssembly.Module> {
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer()).catch((cause: unknown) => {
    throw new Error("This page needs a browser with WebAssembly SIMD.", { cause });
  });
}

export async function instantiate(module: WebAssembly.Module): Promise<Send> {
  let listener: (message: Message) => void;
  // Addresses arrive signed, and the buffer is replaced whenever the memory grows.
  const bytes = (start: number, length: number): Uint8Array =>
    new Uint8Array(exports.memory.buffer, start >>> 0, length);
  const deliver = (start: number, length: number): void =>
    listener(JSON.parse(new TextDecoder().decode(bytes(start, length))) as Message);
  const instance = await WebAssembly.instantiate(module, { page: { deliver } });
  const exports = instance.exports as unknown as Exports;

  return (request, hear, file = new Uint8Array()) => {
    const line = new TextEncoder().encode(`${JSON.stringify(request)}\n`);
    const length = line.length + file.length;
    const place = bytes(exports.reserve(length), length);
    place.set(line);
    place.set(file, line.length);
    listener = hear;
    exports.respond();
  };
}
