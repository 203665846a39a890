import { defineConfig } from "vite";

export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  build: {
    sourcemap: true,
    lib: { entry: "src/main.ts", formats: ["es"], fileName: () => "module.js", cssFileName: "module" },
    rolldownOptions: {
      // Foundry loads module.js by a URL of its own, so no other chunk may import it.
      output: { minify: true, chunkFileNames: "chunks/[name]-[hash].js" },
    },
  },
});
