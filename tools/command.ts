import { resolve } from "node:path";

/** A mistake that the person at the keyboard can put right, so it is told without a stack trace. */
export class UsageError extends Error {}

export async function runCommand(command: () => unknown): Promise<void> {
  try {
    await command();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

/** npm runs a script in the project's folder, but a typed path starts where it was typed. */
export const typedPath = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);
