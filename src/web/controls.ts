// Turns a recipe's parameters into sliders, colour pickers and menus.
import type { Parameter } from "./command";
import { make, options } from "./dom";

type OnChange = (name: string, value: string) => void;

/** A round step that gives at least 100 places. A wide range of whole numbers counts in ones. */
function stepOf({ min = 0, max = 1, default: usual }: Parameter): number {
  if (max - min >= 4 && [min, max, usual].every(Number.isInteger)) return 1;
  return Number(`1e${Math.floor(Math.log10((max - min) / 100 || 1))}`);
}

/** A colour picker knows only the form #rrggbb. */
function sixDigits(colour: string): string {
  return colour.length <= 5 ? colour.replace(/\w/g, "$&$&").slice(0, 7) : colour.slice(0, 7);
}

/** Returns the fields that show the value. A slider and a picker have a text field beside them. */
function fieldsOf(parameter: Parameter): (HTMLInputElement | HTMLSelectElement)[] {
  if (parameter.choices) return [make("select", {}, ...options(parameter.choices))];
  const text = make("input", { type: "text", spellcheck: false, autocomplete: "off" });
  if (parameter.type === "color") return [make("input", { type: "color" }), text];
  if (parameter.min === undefined) return [text];
  const range = { min: `${parameter.min}`, max: `${parameter.max}`, step: `${stepOf(parameter)}` };
  return [make("input", { type: "range", ...range }), text];
}

function controlOf(parameter: Parameter, value: string, onChange: OnChange): HTMLElement {
  const fields = fieldsOf(parameter);
  const show = (text: string) => {
    for (const field of fields) field.value = field.type === "color" ? sixDigits(text) : text;
  };
  show(value);
  for (const field of fields) {
    field.name = parameter.name;
    field.ariaLabel = parameter.name;
    // Half-typed text would only give errors.
    field.addEventListener(field.type === "text" ? "change" : "input", () => {
      show(field.value.trim() || String(parameter.default));
      onChange(parameter.name, fields[fields.length - 1].value);
    });
  }
  const label = make("span", {}, parameter.name);
  return make("div", { className: "control" }, label, ...fields, make("small", {}, parameter.help));
}

export function controlsOf(
  parameters: Parameter[],
  values: Map<string, string>,
  onChange: OnChange,
): HTMLElement[] {
  return parameters
    .filter(({ name }) => name !== "format") // It is for a recipe's own outputs, which a call skips.
    .map((each) => controlOf(each, values.get(each.name) ?? String(each.default), onChange));
}
