// What is too large for a record: imported files and reviews, by the id of their game.

import { warnOfRefusal } from "../storage.ts";
import type { Review } from "../wasm/protocol.ts";

const VERSION = 1;

/** How to read a list of boards. */
export interface ReadingOptions {
  size: string;
  exponents: boolean;
}

interface Shelves {
  files: { name: string; content: Uint8Array<ArrayBuffer>; options: ReadingOptions };
  /** With the saved game that was reviewed, which may have gone on since. */
  reviews: { saved: string; review: Review };
}

/** What the browser refused to store. It lasts until the page is closed. */
const unstored = new Map<string, unknown>();
let database: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("tfe", VERSION);
    request.addEventListener("upgradeneeded", () => {
      for (const shelf of ["files", "reviews"]) request.result.createObjectStore(shelf);
    });
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

async function transact(
  shelf: keyof Shelves,
  work: (store: IDBObjectStore) => IDBRequest,
): Promise<unknown> {
  const transaction = (await (database ??= open())).transaction(shelf, "readwrite");
  const request = work(transaction.objectStore(shelf));
  return new Promise((resolve, reject) => {
    transaction.addEventListener("complete", () => resolve(request.result));
    transaction.addEventListener("abort", () => reject(transaction.error));
  });
}

export async function take<Shelf extends keyof Shelves>(
  shelf: Shelf,
  id: string,
): Promise<Shelves[Shelf] | undefined> {
  const stored = (): Promise<unknown> =>
    transact(shelf, (store) => store.get(id)).catch(() => undefined);
  return (unstored.get(`${shelf} ${id}`) ?? (await stored())) as Shelves[Shelf] | undefined;
}

export async function shelve<Shelf extends keyof Shelves>(
  shelf: Shelf,
  id: string,
  item: Shelves[Shelf],
): Promise<void> {
  unstored.delete(`${shelf} ${id}`);
  await transact(shelf, (store) => store.put(item, id)).catch(() => {
    unstored.set(`${shelf} ${id}`, item);
    warnOfRefusal();
  });
}

export async function discard(id: string): Promise<void> {
  const shelves = ["files", "reviews"] as const;
  await Promise.allSettled(shelves.map((shelf) => transact(shelf, (store) => store.delete(id))));
}
