// Passes messages to and from a WebAssembly module.

import type { Message } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  respond(): void;
}

/** Sends one request. `hear` gets every message of the answer before this returns. */
export type Send = (request: object, hear: (message: Message) => void, file?: Uint8Array) => void;

export async function download(name: "game" | "engine"): Promise<WebAssembly.Module> {
  try {
    const { body } = await fetch(`${name}.gzip`);
    const unpacked = body?.pipeThrough(new DecompressionStream("gzip"));
    const headers = { "Content-Type": "application/wasm" };
    return await WebAssembly.compileStreaming(new Response(unpacked, { headers }));
  } catch (cause) {
    const remedy =
      cause instanceof WebAssembly.CompileError
        ? "It needs a browser with WebAssembly SIMD."
        : "Check the connection and try again.";
    throw new Error(`The ${name} could not be loaded. ${remedy}`, { cause });
  }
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
