import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = process.env.PORT ?? "6465";

/** $CHROMIUM, or the one on the path, or else the one that Playwright downloads. */
const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);

// The limits are only there to end a test that hangs. No test asserts how long anything takes.
export default defineConfig({
  projects: ["tests", "benches"].map((name) => ({ name, testDir: name })),
  timeout: 300_000,
  expect: { timeout: 60_000 },
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  use: {
    baseURL: `http://localhost:${PORT}/`,
    viewport: { width: 1280, height: 800 },
    serviceWorkers: "block",
    actionTimeout: 60_000,
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
  },
  webServer: {
    command: `npx vite preview --host localhost --port ${PORT} --strictPort`,
    port: Number(PORT),
    // A server that is killed outright leaves Vite's lock behind, which can stop the next run.
    gracefulShutdown: { signal: "SIGINT", timeout: 5000 },
  },
});
