import { escape } from "../util.js";

export function buttonRow(buttons) {
  const markup = buttons.map(({ action, label, dataset, visibility }) => {
    const data = Object.entries({ action, ...dataset, ...(visibility && { visibility }) });
    const attributes = data.map(([key, value]) => `data-${key}="${escape(value)}"`);
    return `<button type="button" ${attributes.join(" ")}>${escape(label.value)}</button>`;
  });
  return `<div class="card-buttons">${markup.join("")}</div>`;
}

/** templates/chat/activity-card.hbs */
export const usageCard = ({ name }, buttons) => `<div class="chat-card activation-card">
  <section class="card-header"><span class="title">${escape(name)}</span></section>${buttonRow(buttons)}</div>`;
