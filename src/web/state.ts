// All that the user has chosen, and how it is kept in a link and in the browser.

/** A material of the library. */
export interface Material {
  name: string;
  help: string;
  recipe: string;
}

export const SIZES = [256, 512, 1024, 2048, 4096, 8192];
export const MESHES = ["sphere", "plane", "cube", "terrain"];
export const VIEWS = ["lit", "albedo", "normal", "height", "ao", "roughness", "metal", "emissive"];

export interface State {
  material: Material;
  recipe: string;
  values: Map<string, string>; // Of the parameters that the user has set.
  seed: number;
  size: number;
  mesh: string;
  view: string;
  repeats: boolean;
}

const VALUE_PREFIX = "p.";
const LATEST_KEY = "gpunoise";

export function encodeState(state: State): string {
  const fields = new URLSearchParams({
    material: state.material.name,
    seed: String(state.seed),
    size: String(state.size),
    mesh: state.mesh,
    view: state.view,
    repeats: String(state.repeats),
  });
  for (const [name, value] of state.values) fields.set(VALUE_PREFIX + name, value);
  if (state.recipe !== state.material.recipe) fields.set("recipe", state.recipe);
  return fields.toString();
}

/** The text may come from anyone. Its control characters must not reach a terminal. */
export function decodeState(text: string, materials: Material[]): State {
  const fields = new URLSearchParams(text);
  const named = (name: string | null) => materials.find((material) => material.name === name);
  const material = named(fields.get("material")) ?? named("bricks") ?? materials[0];
  const among = <T>(key: string, choices: T[], usual: T): T =>
    choices.find((choice) => String(choice) === fields.get(key)) ?? usual;
  const values = [...fields].filter(([key]) => key.startsWith(VALUE_PREFIX));
  const seed = Number(fields.get("seed"));
  return {
    material,
    recipe: (fields.get("recipe") ?? material.recipe).replace(/[^\P{Cc}\n\t]/gu, ""),
    values: new Map(
      values.map(([key, value]) => [key.slice(VALUE_PREFIX.length), value.replace(/\p{Cc}/gu, "")]),
    ),
    seed: Number.isSafeInteger(seed) && seed > 0 ? seed : 0,
    size: among("size", SIZES, 1024),
    mesh: among("mesh", MESHES, material.name === "landscape" ? "terrain" : "sphere"),
    view: among("view", VIEWS, "lit"),
    repeats: fields.get("repeats") === "true",
  };
}

/** A browser may forbid storage. The page then works, but forgets. */
function stored(key: string, value?: string): string | null {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Each material keeps its own state, so that choosing another loses no edit. */
export function saveState(state: State): void {
  const text = encodeState(state);
  stored(`${LATEST_KEY} ${state.material.name}`, text);
  stored(LATEST_KEY, text);
}

export function stateOfMaterial(name: string, materials: Material[]): State {
  return decodeState(stored(`${LATEST_KEY} ${name}`) ?? `material=${name}`, materials);
}

/** A link overrules what is stored. It then leaves the address, where it would grow stale. */
export function openingState(materials: Material[]): State {
  const linked = location.hash.slice(1);
  const state = decodeState(linked || (stored(LATEST_KEY) ?? ""), materials);
  stored(LATEST_KEY, encodeState(state));
  if (linked) history.replaceState(null, "", location.pathname);
  return state;
}
