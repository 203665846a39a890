import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    exclude: process.env.BROWSER_TESTS ? [] : ["test/browser/**"],
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
