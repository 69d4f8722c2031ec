// Fetches the large files once, keeps them for offline use, and shows how far they have come.

import { element, find } from "./dom.ts";
import { CACHE, type Download, type Files } from "./release.ts";

declare const FILES: Files;
export const files: Files = FILES;

interface Transfer {
  file: Download;
  received: number;
  /** How many requests of the user's wait for it. */
  awaited: number;
  content?: Promise<Blob>;
}

const transfers = new Map<string, Transfer>();

/** With its progress on the screen. One that failed is tried again by the next call. */
export async function download(file: Download): Promise<Blob> {
  const transfer = transferOf(file);
  transfer.awaited += 1;
  showProgress();
  try {
    return await contentOf(transfer);
  } finally {
    transfer.awaited -= 1;
    showProgress();
  }
}

/** Fetches the rest in silence, one at a time, so that what the user waits for comes sooner. */
export async function downloadTheRest(size: string): Promise<void> {
  const rest = [files.engine, files.networks[size] ?? [], ...Object.values(files.networks)].flat();
  const next = async (before: Promise<unknown>, file: Download): Promise<unknown> =>
    before.then(() => contentOf(transferOf(file)));
  await rest.reduce(next, Promise.resolve());
  document.documentElement.dataset["downloaded"] = "all";
}

function transferOf(file: Download): Transfer {
  const transfer = transfers.get(file.url) ?? { file, received: 0, awaited: 0 };
  transfers.set(file.url, transfer);
  return transfer;
}

function contentOf(transfer: Transfer): Promise<Blob> {
  transfer.content ??= receive(transfer).catch((cause: unknown) => {
    transfers.delete(transfer.file.url);
    throw new Error("The engine could not be loaded. Check the connection, or reload.", { cause });
  });
  return transfer.content;
}

async function receive(transfer: Transfer): Promise<Blob> {
  const { url, bytes } = transfer.file;
  // There is no cache without HTTPS, or where the browser refuses storage.
  const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(url);
  if (kept) return kept.blob();
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream): void {
      transfer.received += chunk.length;
      stream.enqueue(chunk);
      showProgress();
    },
  });
  const content = await new Response((await fetch(url)).body?.pipeThrough(counter)).blob();
  if (content.size !== bytes) throw new Error(`${url} is not whole`);
  await cache?.put(url, new Response(content)).catch(() => undefined);
  return content;
}

function showProgress(): void {
  const awaited = [...transfers.values()].find(({ awaited: count }) => count > 0);
  element("loading").hidden = !awaited;
  if (awaited)
    find("loading-bar", HTMLProgressElement).value = awaited.received / awaited.file.bytes;
}
