/** mixin.mjs#_prepareUsageUpdates: the writes that pay for a use, or the reason why it cannot be paid for. */
export function usageUpdates(activity, { consume, spell }, getProperty) {
  const { actor, item } = activity;
  const updates = { activity: {}, actor: {}, create: [], delete: [], item: [], rolls: [] };
  const wants = (kind) => consume === true || (consume?.[kind]?.length ?? consume?.[kind]);
  const shortages = [];
  const spend = (label, available, cost) => {
    if (!(available >= cost)) shortages.push(`${item.name} needs ${label}, and there are not enough.`);
    return available - cost;
  };

  for (const { type, target, value } of wants("resources") ? activity.consumption.targets : []) {
    const cost = Number(value);
    if (type === "attribute") {
      updates.actor[`system.${target}`] = spend(target, getProperty(actor.system, target), cost);
    } else if (type === "itemUses") {
      const { id, system } = actor.items.get(target) ?? item;
      spend("uses", system.uses.value, cost);
      updates.item.push({ _id: id, "system.uses.spent": system.uses.spent + cost });
    } else throw new Error(`The dnd5e stand-in cannot consume "${type}".`);
  }
  if (wants("spellSlot") && activity.requiresSpellSlot && activity.consumption.spellSlot) {
    const slot = spell?.slot ?? `spell${item.system.level}`;
    updates.actor[`system.spells.${slot}.value`] = spend("spell slots", actor.system.spells[slot].value, 1);
  }
  return { updates, shortages };
}

/** deltas-field.mjs#getDeltas */
export function deltasOf(actor, updates, getProperty) {
  const differences = (document, changes) =>
    Object.entries(changes).map(([keyPath, value]) => ({ keyPath, delta: value - getProperty(document, keyPath) }));
  const item = updates.item.map(({ _id, ...changes }) => [_id, differences(actor.items.get(_id), changes)]);
  return { actor: differences(actor, updates.actor), item: Object.fromEntries(item) };
}

/** mixin.mjs#refund: subtracts the deltas, with no check against a maximum or an earlier refund. */
export function refundUpdates(actor, deltas, getProperty) {
  const reversed = (document, changes = []) =>
    Object.fromEntries(changes.map(({ keyPath, delta }) => [keyPath, getProperty(document, keyPath) - delta]));
  const items = Object.entries(deltas.item ?? {}).filter(([id]) => actor.items.has(id));
  return {
    actor: reversed(actor, deltas.actor),
    item: items.map(([_id, changes]) => ({ _id, ...reversed(actor.items.get(_id), changes) })),
  };
}

export async function applyUpdates(actor, updates) {
  if (Object.keys(updates.actor).length) await actor.update(updates.actor);
  if (updates.item.length) await actor.updateEmbeddedDocuments("Item", updates.item);
}
