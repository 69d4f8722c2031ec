// The players in Chromium beside the command: `TFE=../target/release/tfe npm run bench`.

import { expect, open, test, tfe } from "../tests/support.ts";

const ROUNDS = 5;
const MOVES = 2000;
const GAME = { tfe_game: 1, size: "4x4", spawns: "2:0.9,4:0.1", seed: "1", start: null, moves: "" };

/** Runs in the page. It times the second of two games, as the first unpacks the weights. */
async function secondsInWorker(request: object): Promise<number> {
  const { body } = await fetch("engine.gzip");
  const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  const module = await WebAssembly.compile(await unpacked.arrayBuffer());
  const worker = new Worker("worker.js");
  const ask = (): Promise<MessageEvent> =>
    new Promise((hear) => {
      worker.addEventListener("message", hear, { once: true });
      worker.postMessage({ module, request }, []);
    });
  await ask();
  const started = performance.now();
  const { data } = await ask();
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
      ratios.push((await page.evaluate(secondsInWorker, { play })) / native.seconds);
    }
    const [least, , median, , most] = ratios.toSorted((a, b) => a - b).map((r) => r.toFixed(2));
    console.log(`${strategy} takes ${median} (${least} to ${most}) times as long as the command`);
  });
}
