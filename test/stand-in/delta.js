// An unlinked token stores only how its actor differs from the base actor (wiki document).
import { embedsOf, mergeById } from "./schema.js";
import { deepClone, mergeObject } from "./utils.js";

export function applyDelta(base, { _id, items, effects, ...fields }) {
  const set = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
  const source = mergeObject(base, deepClone(set), { inplace: false });
  source.items = mergeById(source.items, deepClone(items)).filter((item) => !item._tombstone);
  source.effects = mergeById(source.effects, deepClone(effects)).filter((effect) => !effect._tombstone);
  return source;
}

/** Records in the delta the present state of some of the synthetic actor's items or effects. */
export function recordChildren(delta, base, actor, field, ids) {
  const has = (owner, id) => owner[field].find(({ _id }) => _id === id);
  const entries = ids.map((_id) => has(actor, _id) ?? { _id, _tombstone: true });
  delta[field] = mergeById(delta[field], entries).filter((entry) => !entry._tombstone || has(base, entry._id));
}

export function recordUpdate(delta, base, actor, { _id, ...changes }) {
  for (const [field] of embedsOf("Actor")) {
    const ids = changes[field]?.map((entry) => entry._id);
    if (ids) recordChildren(delta, base, actor, field, ids);
    delete changes[field];
  }
  mergeObject(delta, deepClone(changes), { performDeletions: true });
}
