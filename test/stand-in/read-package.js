import { cp, mkdtemp, readFile, readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { link } from "./link.js";

const cache = new Map();

/** Reads a built module through its manifest into a package object that is plain JSON. */
export async function readPackage(folder) {
  const root = path.resolve(folder);
  const key = `${root} ${(await stat(path.join(root, "module.json"))).mtimeMs}`;
  if (!cache.has(key)) cache.set(key, read(root));
  // A build may still be under way, so a failure is not remembered.
  return cache.get(key).catch((error) => {
    cache.delete(key);
    throw error;
  });
}

async function read(root) {
  const text = (file) => readFile(path.join(root, file), "utf8");
  const byName = async (names, load) => Object.fromEntries(await Promise.all(names.map(load)));
  const manifest = JSON.parse(await text("module.json"));
  const files = (await readdir(root, { recursive: true })).map((file) => file.replaceAll(path.sep, "/"));
  const english = manifest.languages?.find(({ lang }) => lang === "en");
  return {
    manifest,
    ...(await link(root, manifest)),
    lang: english ? JSON.parse(await text(english.path)) : {},
    styles: await Promise.all((manifest.styles ?? []).map((style) => text(style.src ?? style))),
    templates: await byName(
      files.filter((file) => /\.(hbs|html)$/.test(file)),
      async (file) => [`modules/${manifest.id}/${file}`, await text(file)],
    ),
    packs: await byName(manifest.packs ?? [], async (pack) => [pack.name, await readPack(path.join(root, pack.path))]),
  };
}

/** Opening a LevelDB locks and rewrites it, so the CLI gets a copy. */
async function readPack(folder) {
  const { extractPack } = await import("@foundryvtt/foundryvtt-cli");
  const scratch = await mkdtemp(path.join(tmpdir(), "stand-in-pack-"));
  const documents = [];
  try {
    await cp(folder, path.join(scratch, "pack"), { recursive: true });
    await extractPack(path.join(scratch, "pack"), path.join(scratch, "out"), {
      transformEntry(entry) {
        documents.push(entry);
        return false;
      },
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  return documents;
}
