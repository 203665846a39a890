import { SCHEMAS } from "../schema.js";
import { strict } from "../strict.js";
import { defineActor } from "./actor.js";
import { defineChatMessage } from "./chat-message.js";
import { defineCombat } from "./combat.js";
import { defineDocument } from "./document.js";
import { defineEffect } from "./effect.js";
import { defineScene } from "./scene.js";
import { defineSimpleDocuments } from "./simple.js";
import { defineTables } from "./tables.js";

const DEFINITIONS = [
  defineSimpleDocuments,
  defineActor,
  defineEffect,
  defineScene,
  defineCombat,
  defineChatMessage,
  defineTables,
];

/** Gives a client its own document classes, and the functions that find documents by UUID. */
export function defineDocuments(client) {
  const { globals } = client;
  const { CONFIG, game } = globals;
  const Document = defineDocument(client);
  const classes = Object.assign({}, ...DEFINITIONS.map((define) => define(client, Document)));
  for (const type of Object.values(classes)) {
    const name = type.documentName;
    if (!(name in CONFIG)) CONFIG[name] = strict(`CONFIG.${name}`, {});
    Object.assign(CONFIG[name], { documentClass: type, dataModels: {}, typeLabels: {} });
  }

  function descend(document, path) {
    for (let index = 0; document && index < path.length; index += 2) {
      const [name, id] = path.slice(index);
      if (document.documentName === "Token") {
        document = document.actor?.isToken && document.actor.id === id ? document.actor : null;
      } else document = document.getEmbeddedDocument(name, id);
    }
    return document ?? null;
  }
  const packOf = (parts) => game.packs.get(`${parts[1]}.${parts[2]}`);

  /** A pack's document that has not been loaded is only its index entry. */
  function fromUuidSync(uuid) {
    const parts = String(uuid).split(".");
    if (parts[0] !== "Compendium") {
      const collection = SCHEMAS[parts[0]]?.world;
      return collection ? descend(game[collection].get(parts[1]), parts.slice(2)) : null;
    }
    const pack = packOf(parts);
    if (pack?.has(parts[4])) return descend(pack.get(parts[4]), parts.slice(5));
    if (parts.length > 5) {
      throw new Error(`fromUuidSync was invoked on ${uuid}, which is embedded in a compendium document`);
    }
    return pack?.index.get(parts[4]) ?? null;
  }
  async function fromUuid(uuid) {
    const parts = String(uuid).split(".");
    return parts[0] === "Compendium"
      ? descend(await packOf(parts)?.getDocument(parts[4]), parts.slice(5))
      : fromUuidSync(uuid);
  }

  Object.assign(globals, classes, { fromUuid, fromUuidSync, getDocumentClass: (name) => CONFIG[name].documentClass });
  return { Document, classes };
}
