// The words that the page runs. They are also what the user copies for a shell.
import type { State } from "./state";

/** As `--help NAME --json` gives it. */
export interface Parameter {
  name: string;
  default: number | string;
  type: "number" | "color" | "choice" | "image" | "text";
  help: string;
  min?: number;
  max?: number;
  choices?: string[];
}

/** The name under which the library gets the editor's text. */
export const RECIPE_FILE = "edited.recipe";

export function quote(word: string): string {
  return /^[\w.,=+/%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The picture has the shape of the recipe's own size, if it gives one. */
function sizeWord(recipe: string, width: number): string {
  const [, across, down] = /^--size (\d+)x(\d+)/m.exec(recipe) ?? [];
  return across ? `${width}x${Math.ceil((width * Number(down)) / Number(across))}` : `${width}`;
}

/** Everything before the outputs. Any image can be shown, once `--material` has made it one. */
export function jobWords(state: State, width: number, file: string): string {
  const values = [...state.values].map(([name, value]) => `${name}=${value}`);
  const ending = state.recipe === state.material.recipe ? [] : ["--material"];
  const settings = ["--size", sizeWord(state.recipe, width), "--seed", `${state.seed}`];
  return [...settings, "--call", file, ...values, ...ending].map(quote).join(" ");
}

export function sceneWords(state: State): string {
  return `-o ${state.material.name}.glb mesh=${state.mesh}`;
}

export function mapsWords(state: State): string {
  return `-o '${state.material.name}/{map}.png'`;
}

export function viewWords(state: State): string {
  return state.view === "lit" ? sceneWords(state) : `--math v.${state.view} -o view.png`;
}

/** An edited recipe goes to the command's stdin, so that pasting it replaces no file. */
export function shellCommand(state: State): string {
  const isEdited = state.recipe !== state.material.recipe;
  const job = jobWords(state, state.size, isEdited ? "-" : state.material.name);
  const command = `gpunoise ${job} ${sceneWords(state)} ${mapsWords(state)}`;
  if (!isEdited) return command;
  let end = "END";
  while (state.recipe.includes(end)) end += "_";
  return `${command} <<'${end}'\n${state.recipe.trimEnd()}\n${end}\n`;
}

/** The recipe, with the user's values as its parameters' defaults. */
export function tunedRecipe({ recipe, values }: State): string {
  return recipe.replace(/(--param\s+(\w+)=)("[^"]*"|'[^']*'|\S*)/g, (whole, start, name) => {
    const value = values.get(name);
    return value === undefined ? whole : start + quote(value);
  });
}

/** Forgets the values of parameters that the recipe does not have. */
export function dropStrayValues({ values }: State, parameters: Parameter[]): void {
  for (const name of values.keys()) {
    if (!parameters.some((parameter) => parameter.name === name)) values.delete(name);
  }
}
