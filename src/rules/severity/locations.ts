/** Where a blow can land, and so what a called shot can aim at. Their names are under `location.<id>`. */
export const LOCATIONS = ["head", "chest", "abdomen", "arm", "leg"] as const;
export type HitLocation = (typeof LOCATIONS)[number];
