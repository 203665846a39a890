import { statSync } from "node:fs";
import path from "node:path";
import { rolldown } from "rolldown";

const ENTRY = "\0entry";
const DYNAMIC_IMPORT = /\bimport\((["'`])(\.[^"'`]+)\1\)/g;

/**
 * Joins a module's scripts into one function body, so that each client can run its own copy. `scripts` has each
 * file's size and static imports, and every `import()` in `code` first waits for `fetchScript`.
 */
export async function link(root, { id, esmodules = [] }) {
  const nameOf = (file) => path.relative(root, file).replaceAll(path.sep, "/");
  const scripts = {};
  const asBrowser = {
    name: "resolve-as-a-browser",
    resolveId(source) {
      if (source === ENTRY) return ENTRY;
      if (!source.startsWith(".") && !path.isAbsolute(source)) throw new Error(`A browser cannot import "${source}"`);
      return null;
    },
    load: (file) =>
      file === ENTRY ? esmodules.map((name) => `import ${JSON.stringify(path.join(root, name))};`).join("") : null,
    transform: (code, file) =>
      code.replace(DYNAMIC_IMPORT, (call, _quote, source) => {
        const name = nameOf(path.join(path.dirname(file), source));
        return `fetchScript(${JSON.stringify(name)}).then(() => ${call})`;
      }),
    moduleParsed({ id: file, importedIds }) {
      if (file === ENTRY) return;
      scripts[nameOf(file)] = { bytes: statSync(file).size, imports: importedIds.map(nameOf) };
    },
  };
  const url = JSON.stringify(`http://127.0.0.1/modules/${id}/${esmodules[0]}`);
  const bundle = await rolldown({
    input: ENTRY,
    plugins: [asBrowser],
    resolve: { symlinks: false },
    treeshake: false,
    logLevel: "silent",
    transform: { define: { "import.meta.url": url } },
  });
  const { output } = await bundle.generate({ format: "es", codeSplitting: false, keepNames: true });
  await bundle.close();
  return { code: output[0].code.replace(/^export \{\s*\};?$/m, ""), scripts };
}
