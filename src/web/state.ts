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
const VALUE_KEY = /^p\.[a-z_]\w*$/i;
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
  const values = [...fields].filter(([key]) => VALUE_KEY.test(key));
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

// ---- Storage ----

// Each material has its own state, so that choosing another loses no edit. A tab keeps all that it
// shows, and only an edit is kept for other tabs and later visits. A browser may forbid storage; the
// page then works, but forgets.

function load(key: string): string | null {
  try {
    return sessionStorage.getItem(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function saveState(state: State, isEdit: boolean): void {
  try {
    for (const storage of isEdit ? [sessionStorage, localStorage] : [sessionStorage]) {
      storage.setItem(`${LATEST_KEY} ${state.material.name}`, encodeState(state));
      storage.setItem(LATEST_KEY, encodeState(state));
    }
  } catch {}
}

export function stateOfMaterial(name: string, materials: Material[]): State {
  return decodeState(load(`${LATEST_KEY} ${name}`) ?? `material=${name}`, materials);
}

/** A link overrules what is stored. It then leaves the address, where it would grow stale. */
export function openingState(materials: Material[]): State {
  const linked = location.hash.slice(1);
  if (linked) history.replaceState(null, "", location.pathname);
  return decodeState(linked || (load(LATEST_KEY) ?? ""), materials);
}
