// The service worker. A new one waits until the last tab of the old release has closed.

import { CACHE, type Release } from "./release.ts";

declare const RELEASE: Release;
declare const clients: { claim(): Promise<void> };

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

function on(name: string, listener: (event: WorkerEvent) => void): void {
  addEventListener(name, (event) => listener(event as WorkerEvent));
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.shell);
  // Some hosts redirect a name in .html, and a page may not be opened from a redirected response.
  const page = await fetch(RELEASE.page);
  if (!page.ok) throw new Error("The page is missing.");
  await cache.put(RELEASE.page, new Response(page.body, { headers: page.headers }));
}

async function dropOlderFiles(): Promise<void> {
  const cache = await caches.open(CACHE);
  const kept = [RELEASE.page, ...RELEASE.shell, ...RELEASE.later];
  const isOld = ({ url }: Request): boolean => !kept.some((name) => url.endsWith(`/${name}`));
  await Promise.all((await cache.keys()).filter(isOld).map((file) => cache.delete(file)));
}

async function answer(name: string, request: Request): Promise<Response> {
  return (await caches.match(name, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

on("install", (event) => event.waitUntil(install()));
on("activate", (event) => event.waitUntil(Promise.all([dropOlderFiles(), clients.claim()])));
on("fetch", (event) => {
  const name = new URL(event.request.url).pathname.split("/").at(-1) ?? "";
  if (name === "" || name === "index.html") event.respondWith(answer(RELEASE.page, event.request));
  else if (RELEASE.shell.includes(name)) event.respondWith(answer(name, event.request));
});
