import { MODULE, Table } from "../support/table.js";

const MODES = { 1: "advantage", 0: "normal", "-1": "disadvantage" };

async function act(table, step) {
  const { attack, target, item, mode, called, choose, spend } = step;
  for (const name of [attack, target]) {
    if (name !== undefined && !Object.hasOwn(table.creatures, name)) {
      throw new Error(`There is no creature named "${name}".`);
    }
  }
  if (attack) return table.attack(attack, target, { item, mode, called, choose, spend });
  if (step.nextTurn) return table.nextTurn(step.nextTurn);
  if (step.previousTurn) return table.previousTurn(step.previousTurn);
  if (step.endCombat) return table.endCombat();
  if (step.damage !== undefined) return table.hurt(target, step.damage);
  if (step.heal !== undefined) return table.heal(target, step.heal);
  if (step.undo) return table.buttons(table.gm, "undo").length ? table.undo() : undefined;
  throw new Error(`This step does nothing: ${JSON.stringify(step)}`);
}

function stateOf(table) {
  const attack = table.gm.game.messages.contents.findLast((message) => message._rollType === "attack");
  const graded = table.cards().findLast(({ flags }) => flags[MODULE].card.rules.ruleSet === "severity");
  return {
    cards: table.cards().length,
    mode: attack ? MODES[attack.rolls[0].options.advantageMode ?? 0] : null,
    severity: (graded && table.gm.messageElement(graded.id)?.querySelector("[data-grade]")?.dataset.grade) ?? null,
    creatures: Object.fromEntries(Object.keys(table.creatures).map((name) => [name, table.state(name)])),
  };
}

/** Plays a scenario on the built module, and resolves to the state after each step. */
export async function play({ ruleSet, foundry, dnd5e = foundry === 13 ? 5 : 6, creatures, settings, steps }) {
  const table = await Table.open({ foundry, dnd5e, ruleSet, creatures, settings });
  try {
    const states = [];
    for (const step of steps) {
      table.script(step.dice ?? {});
      await act(table, step);
      await table.finish();
      if (table.errors.length) throw new Error(table.errors[0]);
      states.push(stateOf(table));
    }
    return states;
  } finally {
    await table.world.close();
  }
}
