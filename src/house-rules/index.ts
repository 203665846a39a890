import { onDemand } from "../foundry/on-demand";
import { registerMenu, registerSetting, setting } from "../foundry/settings";
import { expectHouseRules } from "../play/rulebook";

declare module "../foundry/settings" {
  interface Settings {
    /** A `Collection`, unless it is damaged. */
    houseRules: unknown;
  }
}

/** A world with no house rules never fetches their reader. */
const store = onDemand(async () => {
  const part = await import("./store");
  part.refresh();
  return part;
});

function follow(): void {
  if (store.loaded) return store.loaded.refresh();
  expectHouseRules(store.load);
  store.use(() => undefined);
}

export async function openHouseRules(): Promise<unknown> {
  await store.load();
  return (await import("./overview")).openOverview();
}

export function setUpHouseRules(): void {
  registerSetting("houseRules", {}, { onChange: follow });
  registerMenu("houseRules", "fa-pen-ruler", openHouseRules);
  if (JSON.stringify(setting("houseRules")) !== "{}") follow();
}
