const shown = new WeakMap();

export function showNotification(document, notification) {
  const { type, message, active, progress, permanent, pct } = notification;
  if (!shown.has(notification)) {
    const created = Object.assign(document.createElement("p"), { className: `notification ${type}` });
    created.addEventListener("click", () => created.remove());
    shown.set(notification, document.querySelector("#notifications").appendChild(created));
  }
  const element = shown.get(notification);
  element.textContent = progress ? `${message} (${Math.round(pct * 100)}%)` : message;
  if (!active) element.remove();
  else if (!permanent && (!progress || pct >= 1)) setTimeout(() => element.remove(), 5000);
}
