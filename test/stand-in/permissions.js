// Who may write what: wiki sockets, #11250. Finer points (macros, combats, tokens) are [U].

export const isGM = (user) => user.role >= 3;
const within = (data, keys) => Object.keys(data).every((key) => key === "_id" || keys.includes(key));

export function ownershipLevel(user, { ownership }) {
  return isGM(user) ? 3 : (ownership?.[user._id] ?? ownership?.default ?? 0);
}

/** `target` is the stored document, or the new one; `owner` is the nearest ancestor that has owners. */
export function mayWrite({ user, action, documentName, target, changes, owner, actorOf }) {
  if (documentName === "User" && user.role < 4) {
    return action === "update" && (target._id === user._id || isGM(user)) && !("role" in changes);
  }
  if (isGM(user)) return true;
  const owns = (source) => Boolean(source) && ownershipLevel(user, source) === 3;
  switch (documentName) {
    case "ChatMessage":
      return target.author === user._id && (changes?.author ?? user._id) === user._id;
    case "Macro":
      return action === "create" || owns(target);
    case "Token":
      return action === "update" && owns(actorOf(target));
    case "Combatant":
      if (action === "delete" || !owns(actorOf(target))) return false;
      return action === "create" || within(changes, ["initiative", "flags", "defeated", "system"]);
    case "Combat":
      return action === "update" && within(changes, ["round", "turn"]);
    default:
      if (changes && "ownership" in changes) return false;
      return owner ? owns(owner) : action !== "create" && owns(target);
  }
}
