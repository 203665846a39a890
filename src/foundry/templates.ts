import { type Data, MODULE_ID } from "./documents";

export const templatePath = (name: string): string => `modules/${MODULE_ID}/templates/${name}.hbs`;

export const render = (name: string, context: object): Promise<string> =>
  foundry.applications.handlebars.renderTemplate(templatePath(name), context as Data);
