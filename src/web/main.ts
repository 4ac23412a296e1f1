// The playground: joins the page's controls to the state.
import { zipSync } from "fflate";
import { mapsWords, type Parameter, RECIPE_FILE, sceneWords, shellCommand } from "./command";
import { controlsOf } from "./controls";
import { byId, make, options, saveFile } from "./dom";
import { Editor } from "./editor";
import type { Result } from "./library";
import { earlierPhoto, readPhoto } from "./photo";
import { Renderer } from "./renderer";
import { MOST_THREADS, Runner } from "./runner";
import { canShowLit } from "./stage";
import * as states from "./state";

const materials: states.Material[] = await (await fetch("materials.json")).json();
const form = byId<HTMLFormElement>("choices");
const progress = byId<HTMLProgressElement>("progress");
let state = states.openingState(materials);
let shownParameters = "";

const renderer = new Renderer({ onParameters, onProgress, onResult });
const downloads = new Runner(MOST_THREADS, onProgress);
const editor = new Editor(byId("editor"), (recipe) => change({ recipe }));

// ---- Messages ----

function tell(text: string): void {
  byId("status").textContent = text;
}

function onProgress(fraction: number): void {
  progress.value = fraction;
}

/** The call and the file's name are the page's own, and a browser's memory cannot be raised. */
function plain(message: string): string {
  return message
    .replaceAll(`--call ${RECIPE_FILE}: `, "")
    .replaceAll(`${RECIPE_FILE}:`, "line ")
    .replace(/allow it with --memory \w+/, "use the command");
}

function showProblems({ error, warnings }: Result): void {
  const line = Number(/\bline (\d+)/.exec(plain(error ?? ""))?.[1]);
  const needsPhoto = error?.includes("cannot read") && photoParameter();
  const problems = byId("problems");
  problems.className = error && !needsPhoto ? "error" : "";
  problems.textContent = (error ? [error] : warnings).map(plain).join("\n");
  if (needsPhoto) problems.prepend("Drop a photo on the page, or choose Open a photo.\n");
  editor.markError(line, plain(error ?? ""));
  progress.value = 0;
}

function onResult(result: Result, size: number): void {
  showProblems(result);
  const phase = result.error ? "failed" : size < state.size ? "draft" : "done";
  byId("stage").dataset.phase = phase;
  tell({ failed: "The last good picture", draft: "Draft", done: `${size} pixels wide` }[phase]);
}

// ---- The state ----

function onParameters(parameters: Parameter[]): void {
  byId("command").textContent = shellCommand(state, parameters);
  if (JSON.stringify(parameters) === shownParameters) return;
  shownParameters = JSON.stringify(parameters);
  byId("parameters").replaceChildren(...controlsOf(parameters, state.values, setValue));
}

function setValue(name: string, value: string): void {
  const parameter = renderer.parameters.find((each) => each.name === name);
  if (value === String(parameter?.default)) state.values.delete(name);
  else state.values.set(name, value);
  change({});
}

function render(): void {
  byId("stage").dataset.phase = "working";
  byId("command").textContent = shellCommand(state, renderer.parameters);
  renderer.update(state);
}

function change(changes: Partial<states.State>): void {
  Object.assign(state, changes);
  states.saveState(state);
  render();
}

/** Makes every control show the state. */
function adopt(next: states.State): void {
  const isSameRecipe = next.recipe === state.recipe && shownParameters !== "";
  state = next;
  if (!canShowLit && state.view === "lit") state.view = "albedo";
  for (const key of ["view", "mesh", "size", "seed"] as const) form[key].value = state[key];
  form.material.value = state.material.name;
  document
    .querySelector("#library :checked")
    ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  form.repeats.checked = state.repeats;
  byId("title").textContent = state.material.name;
  byId("about").textContent = state.material.help;
  shownParameters = "";
  if (isSameRecipe) onParameters(renderer.parameters);
  else editor.open(state.recipe);
  render();
}

function choose(next: states.State): void {
  adopt(next);
  states.saveState(state);
}

function withMaterial(name: string): states.State {
  return { ...states.stateOfMaterial(name, materials), view: state.view, size: state.size };
}

// ---- Photos ----

function photoParameter(): Parameter | undefined {
  return renderer.parameters.find((each) => /\.(png|jpe?g|webp|tga)$/i.test(String(each.default)));
}

/** The photo goes to a recipe that names it or has a parameter for one, and else to tile-photo. */
async function takePhoto(file?: File): Promise<void> {
  if (!file) return;
  renderer.photo = await readPhoto(file);
  const parameter = photoParameter();
  const staysHere = parameter || state.recipe.includes(file.name);
  const next = staysHere ? state : withMaterial("tile-photo");
  if (parameter || !staysHere) next.values.set(parameter?.name ?? "photo", `./${file.name}`);
  choose(next);
}

// ---- Taking it away ----

async function download(outputs: string, save: (files: Result["files"]) => void): Promise<void> {
  tell("Making the files");
  const result = await renderer.run(downloads, state, state.size, outputs);
  if (!result) return;
  showProblems(result);
  tell(result.error ? "No files were made" : "Downloaded");
  if (!result.error) save(result.files);
}

async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(`Copied ${what}`);
  } catch {
    prompt(`Copy ${what}:`, text);
  }
}

const actions: Record<string, () => void> = {
  glb() {
    download(sceneWords(state), (files) => {
      for (const [name, bytes] of files) saveFile(name, bytes);
    });
  },
  maps() {
    const name = `${state.material.name}.zip`;
    download(mapsWords(state), (files) =>
      saveFile(name, new Uint8Array(zipSync(Object.fromEntries(files), { level: 0 }))),
    );
  },
  recipe: () => saveFile(`${state.material.name}.recipe`, state.recipe),
  "copy-command": () => copy(shellCommand(state, renderer.parameters), "the command"),
  "copy-link": () =>
    copy(`${location.href.split("#")[0]}#${states.encodeState(state)}`, "the link"),
  "open-photo": () => byId("photo").click(),
  reroll: () => choose({ ...state, seed: Math.floor(Math.random() * 10_000) }),
  reset() {
    adopt({ ...state, values: new Map() });
    editor.replace(state.material.recipe);
  },
};

// ---- The page ----

function radio(name: string, value: string, ...content: (Node | string)[]): HTMLElement {
  const input = make("input", { type: "radio", name, value });
  input.setAttribute("form", form.id);
  return make("label", {}, input, ...content);
}

function onChoice({ name, value, checked }: HTMLInputElement): void {
  if (name === "material") choose(withMaterial(value));
  else if (name === "repeats") change({ repeats: checked });
  else if (name === "size") change({ size: Number(value) });
  else if (name === "seed") change({ seed: Math.max(0, Math.floor(Number(value))) });
  else change({ [name]: value });
}

for (const { name, help } of materials) {
  const picture = make("img", { src: `materials/${name}.jpg`, alt: "", title: help });
  byId("library").append(radio("material", name, picture, make("span", {}, name)));
}
for (const view of states.VIEWS.slice(canShowLit ? 0 : 1)) {
  byId("views").append(radio("view", view, make("span", {}, view)));
}
form.mesh.append(...options(states.MESHES));
form.size.append(...options(states.SIZES));
for (const field of form.elements) {
  field.addEventListener("change", () => onChoice(field as HTMLInputElement));
}
form.onsubmit = (event) => event.preventDefault();
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("photo").onchange = () => takePhoto(byId<HTMLInputElement>("photo").files?.[0]);

// These capture the event, or the editor would paste a dropped file as text.
for (const type of ["dragover", "drop"] as const) {
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === "drop") takePhoto(event.dataTransfer.files[0]);
  };
  window.addEventListener(type, onDrag, true);
}
window.onhashchange = () => adopt(states.openingState(materials));

renderer.photo = await earlierPhoto();
adopt(state);
