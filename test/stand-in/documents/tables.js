// Draw Steel src/packs/tables; DCC chat.js reads a draw's flag and its data-result-id.
import { escapeHTML, mergeObject } from "../utils.js";

export function defineTables(client, Document) {
  const { globals } = client;

  class RollTable extends Document {
    static documentName = "RollTable";

    getResultsForRoll(value) {
      return this.results.filter(({ drawn, range: [low, high] }) => !drawn && value >= low && value <= high);
    }
    async roll({ roll = globals.Roll.create(this.formula || `1d${this.results.size}`) } = {}) {
      for (let attempt = 0; attempt < 1000; attempt++) {
        const rolled = await roll.reroll();
        const results = this.getResultsForRoll(rolled.total);
        if (results.length) return { roll: rolled, results };
      }
      globals.ui.notifications.warn("There are no available results which can be drawn from this table.");
      return { roll, results: [] };
    }
    async draw({ roll, results = [], displayChat = true, ...messageOptions } = {}) {
      if (!results.length) ({ roll, results } = await this.roll({ roll }));
      if (!this.replacement && !this.pack) {
        await this.updateEmbeddedDocuments(
          "TableResult",
          results.map(({ id }) => ({ _id: id, drawn: true })),
        );
      }
      if (displayChat && results.length) await this.toMessage(results, { roll, messageOptions });
      return { roll, results };
    }
    async toMessage(results, { roll, messageData = {}, messageOptions = {} } = {}) {
      const ChatMessage = globals.getDocumentClass("ChatMessage");
      const rows = results.map(
        ({ id, name, description }) =>
          `<li data-result-id="${id}"><strong class="name">${escapeHTML(name)}</strong><div class="description">${description}</div></li>`,
      );
      const dice = roll && this.displayRoll ? await roll.render() : "";
      const data = {
        flavor: `Draws a result from the ${escapeHTML(this.name)} table`,
        speaker: ChatMessage.getSpeaker(),
        rolls: roll ? [roll] : [],
        content: `<div class="table-draw" data-table-id="${this.id}">${dice}<ul class="table-results">${rows.join("")}</ul></div>`,
        flags: { core: { RollTable: this.id } },
      };
      return ChatMessage.create(mergeObject(data, messageData), messageOptions);
    }
  }

  class TableResult extends Document {
    static documentName = "TableResult";
  }

  return { RollTable, TableResult };
}
