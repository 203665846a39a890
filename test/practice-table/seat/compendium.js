import { draw, html, onCommand } from "./dom.js";

const inOrder = (a, b) => (a.sort ?? 0) - (b.sort ?? 0) || a.name.localeCompare(b.name);
const branch = (title, inner, open = false) =>
  html`<details ${open ? "open" : ""}>
    <summary>${title}</summary>
    ${inner}
  </details>`;

/** The packs in their folders, and the world's own tables. A table or a journal opens; a macro runs. */
export function listPacks({ game, fromUuid, Hooks }, element) {
  const importButton = ({ uuid, name }) =>
    html`<button
      type="button"
      class="icon fa-solid fa-download"
      data-command="import"
      data-id="${uuid}"
      aria-label="Import ${name}"
      title="Import"
    ></button>`;
  const entries = (list, importable) =>
    html`<ul>
      ${list
        .toSorted(inOrder)
        .map(
          (entry) =>
            html`<li>
              <button type="button" data-command="open" data-id="${entry.uuid}">${entry.name}</button
              >${importable ? importButton(entry) : ""}
            </li>`,
        )}
    </ul>`;
  const contents = (pack, parent = null) => {
    const isHere = ({ folder }) => (folder ?? null) === parent;
    const folders = pack.folders.filter(isHere).toSorted(inOrder);
    const importable = game.user.isGM && pack.documentName === "RollTable";
    return html`${folders.map(({ id, name }) => branch(name, contents(pack, id)))}${entries(pack.index.filter(isHere), importable)}`;
  };
  const packFolder =
    (module) =>
    ({ name, packs = [], folders = [] }) => {
      const own = packs.map((pack) => game.packs.get(`${module.id}.${pack}`)).filter(({ visible }) => visible);
      const listed = own.map((pack) => branch(pack.title, contents(pack), pack.documentName !== "RollTable"));
      return branch(name, html`${listed}${folders.map(packFolder(module))}`, true);
    };
  const [packs, world] = [0, 1].map(() => element.appendChild(element.ownerDocument.createElement("div")));
  draw(packs, html`${game.modules.map((module) => [...(module.packFolders ?? [])].map(packFolder(module)))}`);

  const drawWorld = () => {
    const tables = game.tables.filter(({ visible }) => visible);
    draw(world, tables.length ? branch("This world's tables", entries(tables), true) : html``);
  };
  for (const action of ["create", "update", "delete"]) Hooks.on(`${action}RollTable`, drawWorld);
  drawWorld();

  onCommand(element, {
    async open(uuid) {
      const opened = await fromUuid(uuid);
      await (opened.documentName === "Macro" ? opened.execute() : opened.sheet.render({ force: true }));
    },
    async import(uuid) {
      const { pack, id, name } = await fromUuid(uuid);
      await game.tables.importFromCompendium(game.packs.get(pack), id, { name: `${name} (Copy)` });
    },
  });
}
