import { createTemplates } from "../templates.js";

export function defineApplications(client) {
  return { handlebars: createTemplates(client), instances: new Map() };
}
