import { defineConfig } from "@playwright/test";
import { launchOptions } from "./host.js";

export default defineConfig({
  outputDir: "../../test-results",
  reporter: "list",
  workers: 1,
  // Generous, so that only a hang fails: speed is the benchmark's business.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions,
    actionTimeout: 30_000,
    viewport: { width: 1360, height: 820 },
    serviceWorkers: "block",
    contextOptions: { reducedMotion: "reduce" },
  },
});
