// The players in Chromium beside the command: `TFE=../target/release/tfe npm run bench`.

import { readdirSync } from "node:fs";
import { expect, open, test, tfe } from "../tests/support.ts";

const ROUNDS = 5;
const MOVES = 2000;
const GAME = { tfe_game: 1, size: "4x4", spawns: "2:0.9,4:0.1", seed: "1", start: null, moves: "" };

const published = (start: string) => readdirSync("dist").find((name) => name.startsWith(start))!;

/** Runs in the page. It times the second of two games, as the first unpacks the weights. */
async function secondsInWorker(job: { play: object; files: string[] }): Promise<number> {
  const [engine, network] = await Promise.all(job.files.slice(1).map((name) => fetch(name)));
  const unpacked = new Response(engine!.body?.pipeThrough(new DecompressionStream("gzip")));
  const module = await WebAssembly.compile(await unpacked.arrayBuffer());
  const worker = new Worker(job.files[0]!);
  const ask = (request: object, file?: Uint8Array): Promise<MessageEvent> =>
    new Promise((hear) => {
      worker.addEventListener("message", hear, { once: true });
      worker.postMessage({ module, request, file }, []);
    });
  await ask({ supply: {} }, new Uint8Array(await network!.arrayBuffer()));
  await ask({ play: job.play });
  const started = performance.now();
  const { data } = await ask({ play: job.play });
  worker.terminate();
  if (data.error) throw new Error(data.error);
  return (performance.now() - started) / 1000;
}

for (const strategy of ["expert", "expectimax"]) {
  test(strategy, async ({ page }) => {
    await open(page, "play");
    const ratios: number[] = [];
    for (let round = 0; round < ROUNDS; round += 1) {
      const native = tfe(`run -s ${strategy} -c 1 -t 1 --seed 1 --max-moves ${MOVES}`);
      expect(native.moves).toBe(MOVES);
      const play = { saved: JSON.stringify(GAME), count: MOVES, strategy };
      const files = ["worker", "engine", "network4x4"].map(published);
      ratios.push((await page.evaluate(secondsInWorker, { play, files })) / native.seconds);
    }
    const [least, , median, , most] = ratios.toSorted((a, b) => a - b).map((r) => r.toFixed(2));
    console.log(`${strategy} takes ${median} (${least} to ${most}) times as long as the command`);
  });
}
