export const styles = `
.unlist { list-style: none; margin: 0; padding: 0; }
.chat-card .card-header { font-weight: bold; margin-block-end: 4px; }
.card-buttons, .card-tray { display: grid; gap: 4px; margin-block-start: 4px; }
.card-buttons [hidden], .card-tray [hidden] { display: none; }
damage-application, effect-application { display: block; }
.target-source-control, .damage-multipliers, .dialog-buttons { display: flex; gap: 2px; }
:is(.target-source-control, .damage-multipliers, .dialog-buttons) button {
  flex: 1; min-width: 0; padding-inline: 2px; text-transform: capitalize;
}
.card-tray [aria-pressed="true"], .dialog-buttons [autofocus] { font-weight: bold; box-shadow: inset 0 -3px currentcolor; }
.card-tray .target, .dnd5e2.sheet li, .formula-line { display: flex; gap: 6px; align-items: center; }
.card-tray .target > :first-child, .dnd5e2.sheet .name, .formula-line .formula { flex: 1; }
.dice-formula .faces:not(:empty)::before { content: "rolled "; }
.dice-formula .faces { font-style: italic; }
.dice-total:is(.critical, .success), .target.hit b { color: light-dark(#14601c, #8fdc97); }
.dice-total:is(.fumble, .failure), .target.miss b { color: light-dark(#9a1111, #ff9c9c); }
.dnd5e2 .vitals { display: grid; grid-template-columns: 1fr 1fr; gap: 6px; }
.dnd5e2 .vitals p { grid-column: 1 / -1; margin: 0; }
.dnd5e2.sheet li { margin-block: 2px; }
.dnd5e2.sheet li button { text-transform: capitalize; }
`;
