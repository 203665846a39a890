/** Fetches a built module's scripts for one tab, each at most once, as a browser does. Returns its `fetchScript`. */
export function loadScripts(client, { manifest, scripts = {} }) {
  const arrived = new Set();
  const missing = (name, found = new Set()) => {
    if (arrived.has(name) || found.has(name)) return found;
    found.add(name);
    for (const each of scripts[name].imports) missing(each, found);
    return found;
  };
  const arrive = (name) => {
    for (const each of missing(name)) {
      arrived.add(each);
      client.globals.fetchedScripts.push({ name: each, bytes: scripts[each].bytes });
    }
  };
  for (const name of manifest.esmodules ?? []) if (name in scripts) arrive(name);
  return async (name) => {
    if (arrived.has(name)) return;
    await client.world.network.fetchScript(client, name);
    arrive(name);
  };
}
