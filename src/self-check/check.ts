import { t } from "../foundry/language";

export interface Check {
  name: string;
  /** Throws the cause of a failure. */
  run(): Promise<void>;
}

/** Says why a check does not apply, which is no failure. */
export class Skipped extends Error {}

export function fail(cause: string, data?: Record<string, string | number>): never {
  throw new Error(t(`selfCheck.cause.${cause}`, data));
}

export function expectValue(what: string, found: unknown, expected: unknown): void {
  const shown = (value: unknown): string => JSON.stringify(value) ?? t("selfCheck.nothing");
  if (shown(found) !== shown(expected)) fail("differs", { what, found: shown(found), expected: shown(expected) });
}
