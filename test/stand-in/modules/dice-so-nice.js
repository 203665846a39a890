const CHANNEL = "module.dice-so-nice";

/**
 * Dice So Nice (module/Dice3D.js and module/main.js). A throw lasts `ms` of the world's clock, and each tab keeps
 * the formulas that it showed in `game.dice3d.shown`. On a tab, `enabled = false` shows nothing, and
 * `loses = true` never finishes. `checksMessage` is the newer `waitFor3DAnimationByMessageID`.
 */
export function diceSoNice({ ms = 2000, checksMessage = false } = {}) {
  function install({ game, Hooks, setTimeout }) {
    const play = (formula) =>
      new Promise((resolve) => {
        if (!dice3d.enabled) return resolve(false);
        dice3d.shown.push(formula);
        if (!dice3d.loses) setTimeout(() => resolve(true), ms);
      });

    const dice3d = {
      shown: [],
      enabled: true,
      loses: false,
      async showForRoll({ formula }, _user, synchronize, users = null, blind = false) {
        if (synchronize) game.socket.emit(CHANNEL, { formula, users: users?.length ? users : null });
        return !blind && play(formula);
      },
      waitFor3DAnimationByMessageID: (id) =>
        new Promise((resolve) => {
          if (!dice3d.enabled || (checksMessage && !game.messages.get(id)?._dice3danimating)) return resolve(true);
          Hooks.on("diceSoNiceRollComplete", (finished) => void (finished === id && resolve(true)));
        }),
    };

    Hooks.once("ready", () => {
      game.dice3d = dice3d;
      game.socket.on(CHANNEL, ({ formula, users }) => void ((!users || users.includes(game.user.id)) && play(formula)));
      Hooks.on("createChatMessage", async (message) => {
        const rolls = message.rolls.filter(({ dice }) => dice.length);
        if (!rolls.length || !message.isContentVisible) return;
        message._dice3danimating = true;
        await Promise.all(rolls.map(({ formula }) => play(formula)));
        delete message._dice3danimating;
        Hooks.callAll("diceSoNiceRollComplete", message.id);
      });
    });
  }
  return { manifest: { id: "dice-so-nice", version: "5.2.0", socket: true }, install };
}
