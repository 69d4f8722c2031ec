// Puts the site together in `dist`. Each file that a release may change is named by its content, so
// that a tab never gets parts of two releases.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import type { Download, Files, Release } from "../src/release.ts";

const NETWORKS = {
  "2x4": "tfe-small-weights/expert-2x4",
  "3x3": "tfe-small-weights/expert-3x3",
  "3x4": "tfe-small-weights/expert-3x4",
  "4x4": "tfe-weights/expert",
};

function publish(name: string, content: Uint8Array): Download {
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 10);
  const url = name.replace(".", `-${hash}.`);
  writeFileSync(`dist/${url}`, content);
  return { url, bytes: content.length };
}

function bundled(entry: string, constants: Record<string, unknown> = {}): Uint8Array {
  const define = Object.fromEntries(
    Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  const options = { entryPoints: [`src/${entry}`], bundle: true, minify: true, define };
  return buildSync({ ...options, write: false }).outputFiles[0]!.contents;
}

/** The page unpacks it, so that it is small on any host. Some hosts would unpack a name in .gz. */
function publishModule(name: string): Download {
  const module = readFileSync(`../target/wasm/wasm32-unknown-unknown/web-${name}/tfe_web.wasm`);
  return publish(`${name}.gzip`, gzipSync(module, { level: 9 }));
}

rmSync("dist", { recursive: true, force: true });
cpSync("public", "dist", { recursive: true });

const networks = Object.entries(NETWORKS).map(([size, path]): [string, Download] => [
  size,
  publish(`network${size}.bin`, readFileSync(`../crates/${path}.safetensors`)),
]);
const files: Files = {
  game: publishModule("game"),
  engine: publishModule("engine"),
  worker: publish("worker.js", bundled("wasm/worker.ts")),
  networks: Object.fromEntries(networks),
};
const linked = {
  "main.js": publish("main.js", bundled("main.ts", { FILES: files })),
  "first-paint.js": publish("first-paint.js", bundled("first-paint.ts")),
  "style.css": publish("style.css", bundled("style.css")),
};
let page = readFileSync("public/index.html", "utf8");
for (const [name, { url }] of Object.entries(linked)) page = page.replace(`"${name}"`, `"${url}"`);
writeFileSync("dist/index.html", page.replaceAll(/\n\s+/g, "\n"));

const urls = (downloads: Download[]): string[] => downloads.map(({ url }) => url);
const release: Release = {
  page: publish("page.html", readFileSync("dist/index.html")).url,
  shell: [...urls([...Object.values(linked), files.game, files.worker]), "icon.svg"],
  later: urls([files.engine, ...Object.values(files.networks)]),
};
writeFileSync("dist/offline.js", bundled("offline.ts", { RELEASE: release }));
