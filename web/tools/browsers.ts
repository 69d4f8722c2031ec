// Runs the page's main jobs in Firefox and WebKit, through their WebDriver servers:
// `xvfb-run npm run browsers`, with `geckodriver` and `WebKitWebDriver` on the path.

import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

const [SITE_PORT, DRIVER_PORT] = [20481, 20482];

/** In milliseconds. */
const [PATIENCE, BETWEEN_TRIES] = [120_000, 200];

/** WebDriver's codes for left, down, right and up. */
const ROUND = "\uE012\uE015\uE014\uE013";

const DRIVERS: Record<string, string> = { firefox: "geckodriver", webkit: "WebKitWebDriver" };

interface Job {
  address: string;
  keys?: string;
  /** The element, and what it must come to say. */
  shows: [selector: string, text: RegExp];
}

const JOBS: Record<string, Job> = {
  play: { address: "play?seed=1", keys: ROUND.repeat(3), shows: ["#play-count", /^1\d$/] },
  hint: { address: "play", keys: "i", shows: ["#play-moves .best .figure", /%/] },
  analyse: {
    address: "analyse?board=f01dc5e76f90a28b",
    shows: ["#analyse-status", /perfect play/],
  },
  practise: {
    address: "practise?board=fedc89ab70000012",
    keys: "s",
    shows: ["#practise-verdict", /Down cut the chance/],
  },
  autoplay: { address: "play?size=2x4", keys: "++++++p", shows: ["#play-over h2", /Game over/] },
  review: { address: "review?mine", shows: ["#review-accuracy", /%/] },
  games: { address: "games", shows: ["#games-accuracy", /over 1 reviewed game/] },
};

async function post<T>(path: string, body?: object, method: string = "POST"): Promise<T> {
  const headers = { "Content-Type": "application/json" };
  const request = { method, headers, body: body && JSON.stringify(body) };
  const response = await fetch(`http://127.0.0.1:${DRIVER_PORT}/${path}`, request);
  const { value } = (await response.json()) as { value: T };
  if (!response.ok) throw new Error(JSON.stringify(value));
  return value;
}

async function persist<T>(work: () => Promise<T>, until = Date.now() + PATIENCE): Promise<T> {
  return work().catch(async (error: unknown) => {
    if (Date.now() > until) throw error;
    return pause(BETWEEN_TRIES).then(() => persist(work, until));
  });
}

/** Loads the page anew, so that each job also relies on what earlier ones stored. */
async function run(session: string, { address, keys = "", shows }: Job): Promise<void> {
  const waitFor = (selector: string, wanted: RegExp): Promise<void> =>
    persist(async () => {
      const script = `const found = document.querySelector(arguments[0]);
        return found?.offsetParent ? found.textContent : null`;
      const text = await post<string | null>(`${session}/execute/sync`, {
        script,
        args: [selector],
      });
      if (text === null || !wanted.test(text)) throw new Error(`${selector} says ${text}`);
    });
  await post(`${session}/url`, { url: "about:blank" });
  await post(`${session}/url`, { url: `http://127.0.0.1:${SITE_PORT}/#${address}` });
  await waitFor(`#view-${address.split("?")[0]}`, /./);
  const actions = [...keys].flatMap((value) =>
    ["keyDown", "keyUp"].map((type) => ({ type, value })),
  );
  if (keys) await post(`${session}/actions`, { actions: [{ type: "key", id: "keys", actions }] });
  await waitFor(...shows);
}

mkdirSync("test-results", { recursive: true });
const site = spawn(
  "node_modules/.bin/sirv",
  ["dist", "--dev", "--host=127.0.0.1", `--port=${SITE_PORT}`],
  { stdio: "ignore" },
);
process.on("exit", () => site.kill());
site.unref();

/* oxlint-disable no-await-in-loop -- One browser does one job at a time. */
for (const [browser, driver] of Object.entries(DRIVERS)) {
  const server = spawn(driver, [`--port=${DRIVER_PORT}`], { stdio: "ignore" });
  process.on("exit", () => server.kill());
  const { sessionId } = await persist(() =>
    post<{ sessionId: string }>("session", { capabilities: {} }),
  );
  const session = `session/${sessionId}`;
  try {
    for (const [name, job] of Object.entries(JOBS)) {
      await run(session, job);
      const picture = await post<string>(`${session}/screenshot`, undefined, "GET");
      writeFileSync(`test-results/${name}-${browser}.png`, picture, "base64");
      console.log(`${browser}: ${name} works`);
    }
  } finally {
    await post(session, undefined, "DELETE");
    server.kill();
  }
}
