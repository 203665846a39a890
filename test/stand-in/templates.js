// foundry.applications.handlebars, with the helpers that dnd5e's templates use.
import { escapeHTML } from "./utils.js";

const compiled = new Map();

function coreHelpers({ game }, SafeString) {
  const values = (args) => args.slice(0, -1);
  return {
    localize: (key, { hash }) =>
      Object.keys(hash).length ? game.i18n.format(key, hash) : game.i18n.localize(String(key)),
    checked: (value) => (value ? "checked" : ""),
    disabled: (value) => (value ? "disabled" : ""),
    concat: (...args) => new SafeString(values(args).join("")),
    ifThen: (test, yes, no) => (test ? yes : no),
    eq: (a, b) => a === b,
    ne: (a, b) => a !== b,
    lt: (a, b) => a < b,
    gt: (a, b) => a > b,
    lte: (a, b) => a <= b,
    gte: (a, b) => a >= b,
    not: (value) => !value,
    and: (...args) => values(args).every(Boolean),
    or: (...args) => values(args).some(Boolean),
    numberFormat: (value, { hash }) => (hash.sign && value >= 0 ? "+" : "") + Number(value).toFixed(hash.decimals ?? 0),
    selectOptions(choices, { hash: { selected, blank, localize, valueAttr, labelAttr = "label" } }) {
      const chosen = (selected instanceof Set ? [...selected] : [selected].flat()).map(String);
      const options = Object.entries(choices).map(([key, choice]) =>
        typeof choice === "object" ? [choice[valueAttr ?? "value"] ?? key, choice[labelAttr]] : [key, choice],
      );
      if (blank !== undefined) options.unshift(["", blank]);
      const html = options.map(([value, label]) => {
        const text = escapeHTML(localize ? game.i18n.localize(label) : label);
        return `<option value="${escapeHTML(value)}"${chosen.includes(String(value)) ? " selected" : ""}>${text}</option>`;
      });
      return new SafeString(html.join(""));
    },
  };
}

/** Compiled templates are shared; helpers and partials belong to one client. */
export function createTemplates({ world, globals }) {
  const engine = world.platform.Handlebars;
  const sources = Object.assign({}, ...[world.system, ...world.modules].map(({ templates }) => templates));
  const helpers = coreHelpers(globals, engine.SafeString);
  const partials = {};
  const shared = (source) => {
    if (!compiled.has(source)) compiled.set(source, engine.compile(source, { preventIndent: true }));
    return compiled.get(source);
  };
  const runtime = { helpers, partials, allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true };
  const compile = (source) => (data) => shared(source)(data, runtime);
  const getTemplate = async (path, id = path) => {
    if (!(path in sources)) throw new Error(`Unknown template "${path}"`);
    partials[id] = shared(sources[path]);
    return compile(sources[path]);
  };
  globals.Handlebars = {
    helpers,
    partials,
    compile,
    SafeString: engine.SafeString,
    escapeExpression: engine.escapeExpression,
    registerHelper: (name, helper) => void Object.assign(helpers, helper ? { [name]: helper } : name),
    registerPartial: (name, partial) => void (partials[name] = partial),
  };
  return {
    getTemplate,
    renderTemplate: async (path, data = {}) => (await getTemplate(path))(data),
    loadTemplates: (paths) =>
      Promise.all(Object.entries(paths).map(([id, path]) => getTemplate(path, Array.isArray(paths) ? path : id))),
  };
}
