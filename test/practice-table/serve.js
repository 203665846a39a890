import { readFile, realpath } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { readPackage } from "../stand-in/read-package.js";
import { placeholderIcon } from "./icons.js";

const HOST = "127.0.0.1";
const fromRoot = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

/** The file's bytes, or undefined if it is missing or lies outside the folder. */
async function readWithin(folder, name) {
  try {
    const [root, file] = await Promise.all([realpath(folder), realpath(path.join(folder, name))]);
    return file.startsWith(root + path.sep) ? await readFile(file) : undefined;
  } catch {
    return undefined;
  }
}

async function contentOf(address, moduleDir) {
  const built = await readPackage(moduleDir);
  if (address === "/built-module.json") return JSON.stringify(built);
  const folders = {
    [`/modules/${built.manifest.id}/`]: moduleDir,
    "/stand-in/": fromRoot("test/stand-in"),
    "/fontawesome/": fromRoot("node_modules/@fortawesome/fontawesome-free"),
    "/handlebars/": fromRoot("node_modules/handlebars/dist"),
    "/": fromRoot("test/practice-table"),
  };
  const prefix = Object.keys(folders).find((start) => address.startsWith(start));
  return (await readWithin(folders[prefix], address.slice(prefix.length))) ?? placeholderIcon(address);
}

async function respond(request, response, moduleDir) {
  const send = (status, body, type = "text/plain") =>
    response
      .writeHead(status, { "Content-Type": type, "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff" })
      .end(body);
  // A page elsewhere can point a name of its own at this address.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host)) return send(403, "Open this page at 127.0.0.1.");
  if (!["GET", "HEAD"].includes(request.method)) return send(405, "The practice table only serves files.");
  try {
    const address = decodeURIComponent(new URL(request.url, `http://${HOST}`).pathname).replace(/^\/$/, "/index.html");
    const content = await contentOf(address, moduleDir);
    if (content === undefined) return send(404, "Not found.");
    return send(200, content, TYPES[path.extname(address)] ?? "application/octet-stream");
  } catch (error) {
    return send(error instanceof URIError ? 400 : 500, error.message);
  }
}

export async function startServer({ port = 0, moduleDir = process.env.MODULE_DIR ?? fromRoot("dist") } = {}) {
  await readPackage(moduleDir).catch((cause) => {
    throw new Error(`There is no complete module in ${moduleDir}; run "npm run build". (${cause.message})`, { cause });
  });
  const server = createServer((request, response) => void respond(request, response, moduleDir));
  await new Promise((resolve, reject) => server.once("error", reject).listen(port, HOST, resolve));
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http://${HOST}:${server.address().port}/`, close };
}

if (import.meta.filename === (await realpath(process.argv[1] ?? "."))) {
  try {
    const { port } = parseArgs({ options: { port: { type: "string", default: "30500" } } }).values;
    const { url } = await startServer({ port: Number(port) });
    console.log(`The practice table (not Foundry) is at ${url}\nPress Ctrl+C to stop.`);
  } catch (error) {
    console.error(
      error.code === "EADDRINUSE" ? `Port ${error.port} is in use; choose another with --port.` : error.message,
    );
    process.exitCode = 1;
  }
}
