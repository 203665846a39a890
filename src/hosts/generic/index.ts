import { dnd5eHost } from "../dnd5e";

export const genericHost = dnd5eHost;
