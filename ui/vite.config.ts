import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vitest/config";

const inBrowser = { testTimeout: 90_000, hookTimeout: 90_000, expect: { poll: { timeout: 15_000 } } };

export default defineConfig({
  plugins: [svelte({ configFile: false })],
  build: { target: ["safari16", "chrome110"] },
  test: {
    fileParallelism: false,
    projects: [
      { extends: true, test: { name: "unit", include: ["src/**/*.test.ts"] } },
      { test: { name: "e2e", include: ["e2e/*.test.ts"], ...inBrowser } },
      { test: { name: "window", include: ["e2e/window/*.test.ts"], ...inBrowser } },
      { test: { name: "screenshots", include: ["e2e/screenshots.ts"], ...inBrowser } },
    ],
  },
});
