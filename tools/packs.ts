export async function writePacks(_folder: string): Promise<object> {
  return {};
}
