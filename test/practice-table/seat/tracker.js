import { draw, html, onCommand } from "./dom.js";

/** The turn order and its controls. Returns the function that redraws it. */
export function createTracker({ game, canvas, document, Combat }) {
  const element = document.querySelector("#tracker");
  onCommand(element, {
    previous: () => game.combat.previousTurn(),
    next: () => game.combat.nextTurn(),
    end: () => game.combat.endCombat(),
    async begin() {
      const { id: sceneId, tokens } = canvas.scene;
      const combatants = tokens.map(({ id, actorId }) => ({ tokenId: id, actorId, sceneId }));
      const combat = game.combat ?? (await Combat.create({ scene: sceneId, active: true, combatants }));
      await combat.rollAll();
      await combat.startCombat();
    },
  });
  const button = (command, label) => html`<button type="button" data-command="${command}">${label}</button>`;
  const row = (combatant) =>
    html`<li aria-current="${combatant === game.combat.combatant}" class="${combatant.isDefeated ? "defeated" : ""}">
      <span>${combatant.name}</span><span>${combatant.initiative}</span>
    </li>`;

  return () => {
    const { combat, user } = game;
    if (!combat?.started) {
      return draw(
        element,
        html`<h3>No combat</h3>
          ${user.isGM ? button("begin", "Begin combat") : ""}`,
      );
    }
    const controls = user.isGM
      ? [button("previous", "Back"), button("next", "Next turn"), button("end", "End")]
      : combat.combatant?.isOwner
        ? button("next", "End my turn")
        : "";
    return draw(
      element,
      html`<h3>Round ${combat.round}</h3>
        <ol>
          ${combat.turns.filter(({ visible }) => visible).map(row)}
        </ol>
        <div class="buttons">${controls}</div>`,
    );
  };
}
