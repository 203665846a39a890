import { defineConfig } from "vite";

export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  build: {
    sourcemap: true,
    lib: { entry: "src/main.ts", formats: ["es"], fileName: () => "module.js", cssFileName: "module" },
    rolldownOptions: {
      output: {
        minify: true,
        comments: false,
        chunkFileNames: "chunks/[name]-[hash:6].js",
        // Each file is a round trip, so what is needed together comes together, with all that it imports.
        codeSplitting: {
          groups: [
            // It is not module.js itself, which Foundry may load by a URL of its own.
            { name: "start", tags: ["$initial"] },
            { name: "cards", test: /[\\/](in-chat|rolling-on|shaped-rolls|feel)\.ts$/ },
            // Players' windows use these too, and must not bring the writer with them.
            { name: "counters", test: /[\\/]play[\\/](clocks|pool|draft)\.ts$/ },
            { name: "writer", test: /[\\/]writer[\\/]index\.ts$/ },
          ],
        },
      },
    },
  },
});
