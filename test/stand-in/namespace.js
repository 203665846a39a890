import { ForcedDeletion, ForcedReplacement } from "./documents/operators.js";
import { strict } from "./strict.js";
import * as shared from "./utils.js";

function strictTree(name, tree) {
  const branch = ([key, value]) => [
    key,
    shared.isPlain(value) && key !== "CONST" ? strictTree(`${name}.${key}`, value) : value,
  ];
  return strict(name, Object.fromEntries(Object.entries(tree).map(branch)));
}

function createUtils({ globals, world }) {
  const { isPlain: _private, ...utils } = shared;
  return {
    ...utils,
    randomID: world.rules.randomID,
    fromUuid: globals.fromUuid,
    fromUuidSync: globals.fromUuidSync,
    getDocumentClass: globals.getDocumentClass,
    getRoute: (path) => `/${path.replace(/^\//, "")}`,
    saveDataToFile(data, type, filename) {
      globals.downloads.push({ data, type, filename });
      world.platform.download?.(data, type, filename);
    },
    readTextFromFile: (file) => world.track(file.text()),
    debounce(callback, delay) {
      let timer;
      return (...args) => {
        globals.clearTimeout(timer);
        timer = globals.setTimeout(callback, delay, ...args);
      };
    },
    parseHTML(html) {
      const { children } = Object.assign(globals.document.createElement("div"), { innerHTML: html });
      return children.length > 1 ? children : children[0];
    },
  };
}

/** The `foundry` global. */
export function createNamespace(client, { documents, dice, placeables, applications }) {
  const { globals } = client;
  client.receiveSound = (sound) => globals.sounds.push(sound);
  const AudioHelper = class {
    static async play(sound, broadcast = false) {
      client.receiveSound(sound);
      if (broadcast) client.send({ type: "socket", event: "playAudio", data: sound, recipients: broadcast.recipients });
    }
  };
  return strictTree("foundry", {
    CONST: globals.CONST,
    utils: createUtils(client),
    abstract: { Document: documents.Document },
    documents: documents.classes,
    data: client.generation < 14 ? {} : { operators: { ForcedDeletion, ForcedReplacement } },
    dice,
    canvas: { placeables },
    audio: { AudioHelper },
    applications,
  });
}
