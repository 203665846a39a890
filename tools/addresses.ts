import { UsageError } from "./command";

/** Where Foundry finds updates and this version's zip. Only a tagged build on GitHub knows either. */
export function releaseAddresses(env: NodeJS.ProcessEnv, version: string): Record<string, string> {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_REF_NAME: tag } = env;
  if (!server || !repository || !tag || env.GITHUB_REF_TYPE !== "tag") return {};
  if (tag !== `v${version}` && tag !== version) {
    throw new UsageError(`The tag is ${tag}, but package.json has version ${version}. Tag this commit v${version}.`);
  }
  const releases = `${server}/${repository}/releases`;
  return { manifest: `${releases}/latest/download/module.json`, download: `${releases}/download/${tag}/module.zip` };
}
