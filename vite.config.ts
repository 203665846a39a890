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
        // All that loads at start is one file. It is not module.js itself, which Foundry may load by a URL of its own.
        codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
      },
    },
  },
});
