// The playground: joins the page's controls to the state.
import { zipSync } from "fflate";
import * as command from "./command";
import { controlsOf } from "./controls";
import { byId, make, options, saveFile } from "./dom";
import { Editor } from "./editor";
import type { Result } from "./library";
import { earlierPhoto, keepPhoto } from "./photo";
import { Renderer } from "./renderer";
import { MOST_THREADS, Runner } from "./runner";
import { canShowLit } from "./stage";
import * as states from "./state";

const materials: states.Material[] = await (await fetch("materials.json")).json();
const form = byId<HTMLFormElement>("choices");
const progress = byId<HTMLProgressElement>("progress");
let state = states.openingState(materials);
let parameters: command.Parameter[] | undefined; // Those that have controls.

const renderer = new Renderer({ onParameters, onProgress, onResult });
const editor = new Editor(byId("editor"), (recipe) => change({ recipe }, true));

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
    .replaceAll(`--call ${command.RECIPE_FILE}: `, "")
    .replaceAll(`${command.RECIPE_FILE}:`, "line ")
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

function onParameters(recipe: string, declared: command.Parameter[]): void {
  if (recipe !== state.recipe || JSON.stringify(declared) === JSON.stringify(parameters)) return;
  parameters = declared;
  command.dropStrayValues(state, declared);
  byId("command").textContent = command.shellCommand(state);
  byId("parameters").replaceChildren(...controlsOf(declared, state.values, setValue));
}

function setValue(name: string, value: string): void {
  const parameter = parameters?.find((each) => each.name === name);
  if (value === String(parameter?.default)) state.values.delete(name);
  else state.values.set(name, value);
  change({}, true);
}

/** An edit changes the material, and not only how it is shown. */
function change(changes: Partial<states.State>, isEdit: boolean): void {
  Object.assign(state, changes);
  states.saveState(state, isEdit);
  for (const key of ["view", "mesh", "size", "seed"] as const) form[key].value = state[key];
  byId("stage").dataset.phase = "working";
  byId("command").textContent = command.shellCommand(state);
  renderer.update(state);
}

/** The controls of the parameters are made again once the recipe has been read. */
function replaceValues(values: Map<string, string>, isEdit: boolean): void {
  parameters = undefined;
  byId("parameters").replaceChildren();
  change({ values }, isEdit);
}

function open(next: states.State): void {
  const { name, help } = next.material;
  state = canShowLit || next.view !== "lit" ? next : { ...next, view: "albedo" };
  form.material.value = name;
  form.repeats.checked = state.repeats;
  document
    .querySelector("#library :checked")
    ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  byId("title").textContent = name;
  byId("about").textContent = help;
  editor.open(state.recipe, states.stateOfMaterial(name, materials).recipe);
  replaceValues(state.values, false);
}

function openMaterial(name: string): void {
  open({ ...states.stateOfMaterial(name, materials), view: state.view, size: state.size });
}

// ---- Files that come and go ----

/** Work beside the picture's has a worker of its own, which no edit abandons. */
async function runAside(start: (runner: Runner) => Promise<Result | undefined>) {
  const runner = new Runner(MOST_THREADS, onProgress);
  const result = await start(runner);
  runner.stop();
  progress.value = 0;
  if (result?.error) showProblems(result);
  return result?.error ? undefined : result?.files;
}

function photoParameter(): string | undefined {
  return parameters?.find((each) => /\.(png|jpe?g|webp|tga)$/i.test(String(each.default)))?.name;
}

/** A photo goes to a recipe that names it or has a parameter for one, and else to tile-photo. */
async function takeFile(file?: File): Promise<void> {
  if (!file) return;
  if (file.name.endsWith(".recipe")) return editor.replace(await file.text());
  const photo = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  const trial = `-i ${command.quote(`./${photo.name}`)} --stats`;
  if (!(await runAside((runner) => runner.run(trial, new Map([[photo.name, photo.bytes]])))))
    return;
  await keepPhoto(file);
  renderer.photo = photo;
  const parameter = photoParameter();
  if (!parameter && state.recipe.includes(photo.name)) return change({}, false);
  if (!parameter) openMaterial("tile-photo");
  replaceValues(state.values.set(parameter ?? "photo", `./${photo.name}`), true);
}

async function download(outputs: string, save: (files: Result["files"]) => void): Promise<void> {
  tell("Making the files");
  const files = await runAside((runner) => renderer.run(runner, state, state.size, outputs));
  tell(files ? "Downloaded" : "No files were made");
  if (files) save(files);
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
    download(command.sceneWords(state), (files) => {
      for (const [name, bytes] of files) saveFile(name, bytes);
    });
  },
  maps() {
    const name = `${state.material.name}.zip`;
    download(command.mapsWords(state), (files) =>
      saveFile(name, new Uint8Array(zipSync(Object.fromEntries(files), { level: 0 }))),
    );
  },
  recipe: () => saveFile(`${state.material.name}.recipe`, command.tunedRecipe(state)),
  "copy-command": () => copy(command.shellCommand(state), "the command"),
  "copy-link": () =>
    copy(`${location.href.split("#")[0]}#${states.encodeState(state)}`, "the link"),
  "open-photo": () => byId("photo").click(),
  reroll: () => change({ seed: Math.floor(Math.random() * 10_000) }, true),
  reset: () => editor.replace(state.material.recipe),
  defaults() {
    const photos = [...state.values].filter(([name]) => name === photoParameter());
    replaceValues(new Map(photos), true);
  },
};

// ---- The page ----

function radio(name: string, value: string, ...content: (Node | string)[]): HTMLElement {
  const input = make("input", { type: "radio", name, value });
  input.setAttribute("form", form.id);
  return make("label", {}, input, ...content);
}

function onChoice({ name, value, checked }: HTMLInputElement): void {
  if (name === "material") openMaterial(value);
  else if (name === "repeats") change({ repeats: checked }, false);
  else if (name === "size") change({ size: Number(value) }, false);
  else if (name === "seed") change({ seed: Math.max(0, Math.floor(Number(value))) }, true);
  else change({ [name]: value }, false);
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
byId("photo").onchange = () => takeFile(byId<HTMLInputElement>("photo").files?.[0]);

// These capture the event, or the editor would paste a dropped file as text.
for (const type of ["dragover", "drop"] as const) {
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === "drop") takeFile(event.dataTransfer.files[0]);
  };
  window.addEventListener(type, onDrag, true);
}
window.onhashchange = () => open(states.openingState(materials));

renderer.photo = await earlierPhoto();
open(state);
