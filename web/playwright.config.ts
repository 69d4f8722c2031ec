import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 20480;

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "bench" },
  ],
  // The limits only keep a broken build from hanging.
  timeout: 180_000,
  expect: { timeout: 90_000 },
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  webServer: { command: `npm run serve -- --port ${PORT}`, port: PORT },
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    // Its requests would pass by a test's routes.
    serviceWorkers: "block",
    launchOptions: {
      executablePath: process.env["CHROMIUM"] ?? execSync("command -v chromium").toString().trim(),
    },
  },
});
