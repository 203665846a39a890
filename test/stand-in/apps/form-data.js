import { getProperty } from "../utils.js";

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.tagName === "SELECT" && field.multiple) return [...field.selectedOptions].map(({ value }) => value);
  const numeric = ["number", "range"].includes(field.type) || field.dataset.dtype === "Number";
  if (numeric) return field.value === "" ? null : Number(field.value);
  return field.dataset.dtype === "Boolean" ? field.value === "true" : field.value.trim();
}

/** A form's values, typed, under their flat dotted names in `object` (wiki applicationv2). */
export class FormDataExtended {
  object = {};

  constructor(form) {
    const fields = [...form.querySelectorAll("input[name], select[name], textarea[name], file-picker[name]")];
    const usable = fields.filter((field) => !field.disabled && !field.hasAttribute("readonly"));
    for (const name of new Set(usable.map((field) => field.getAttribute("name")))) {
      const group = usable.filter((field) => field.getAttribute("name") === name);
      if (group[0].type === "radio") {
        const chosen = group.find(({ checked }) => checked);
        this.object[name] = chosen ? valueOf(chosen) : null;
      } else if (group[0].type === "checkbox" && group[0].hasAttribute("value")) {
        const values = group.map(({ checked, value }) => (checked ? value : null));
        this.object[name] = group.length > 1 ? values : values[0];
      } else this.object[name] = group.length > 1 ? group.map(valueOf) : valueOf(group[0]);
    }
  }
  get(name) {
    return getProperty(this.object, name) ?? null;
  }
  has(name) {
    return name in this.object;
  }
}
