import { target, useItem } from "../stand-in/dnd5e/user-actions.js";
import { midiQol } from "../stand-in/modules/midi/index.js";
import { openTable } from "../support/fixture.js";

/** A table with Midi-QOL, whose settings are `midi`. `use` targets, uses an item and resolves to Midi's card. */
export async function openMidiTable({ midi, modules = [], ...options } = {}) {
  const table = await openTable({ ...options, modules: [midiQol(midi), ...modules] });
  table.use = async (user, targets, dice, item = "Weapon") => {
    const tab = table.ownerOf(user);
    table.script(dice);
    target(
      tab,
      [targets].flat().map((name) => table.token(name, tab)),
    );
    const card = await useItem(tab, table.actor(user, tab), item);
    await table.world.settle();
    return card;
  };
  table.pressMidi = (tab, card, action) =>
    tab.click(tab.messageElement(card.id).querySelector(`[data-action="${action}"]`));
  table.pressDamageCard = (does) => {
    const { id } = table.gm.game.messages.contents.findLast(({ flags }) => flags["midi-qol"]?.undoDamage);
    return table.gm.click(table.gm.messageElement(id).querySelector(`[data-midi="${does}"]`));
  };
  table.rolled = (faces) => table.world.dice.log.filter((die) => die.faces === faces).length;
  return table;
}
