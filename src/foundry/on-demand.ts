import { unawaited } from "./language";

export interface OnDemand<Part> {
  load(): Promise<Part>;
  /** Runs at once if the part is there already, so that a chat message has its height when the log scrolls. */
  use(work: (part: Part) => unknown): void;
  readonly loaded: Part | undefined;
}

/** A part of the module that is fetched when it is first needed. A fetch that fails is tried again next time. */
export function onDemand<Part>(fetch: () => Promise<Part>): OnDemand<Part> {
  let loading: Promise<Part> | undefined;
  let loaded: Part | undefined;
  const load = async (): Promise<Part> => {
    try {
      return (loaded = await (loading ??= fetch()));
    } catch (error) {
      loading = undefined;
      throw error;
    }
  };
  return {
    load,
    use: (work) => unawaited(loaded ? Promise.resolve(work(loaded)) : load().then(work)),
    get loaded() {
      return loaded;
    },
  };
}
