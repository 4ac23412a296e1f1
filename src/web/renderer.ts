// Keeps the picture up with the state: a small draft at once, and then the full size.
import { dropStrayValues, jobWords, type Parameter, RECIPE_FILE, viewWords } from "./command";
import type { Result } from "./library";
import type { Photo } from "./photo";
import { type Inputs, MOST_THREADS, Runner } from "./runner";
import { preparePicture } from "./stage";
import type { State } from "./state";

const DRAFT_SIZE = 256;
const PAUSE_MS = 250; // After an edit, before the full size starts.
const SLOW_DRAFT_MS = 600; // A quicker draft is finished, so that a dragged slider gives pictures.

export interface Listener {
  onParameters(recipe: string, parameters: Parameter[]): void;
  onProgress(fraction: number): void;
  onResult(result: Result, size: number): void;
}

export class Renderer {
  photo?: Photo;
  private drafts = new Runner(1);
  private finals: Runner;
  private recipe?: { text: string; bytes: Uint8Array; parameters?: Parameter[] };
  private waiting?: State;
  private isDrafting = false;
  private draftStart = 0;
  private edits = 0;
  private timer = 0;

  constructor(private listener: Listener) {
    this.finals = new Runner(MOST_THREADS, (fraction) => listener.onProgress(fraction));
  }

  update(state: State): void {
    this.edits++;
    this.waiting = { ...state, values: new Map(state.values) };
    this.finals.abandon();
    clearTimeout(this.timer);
    if (!this.isDrafting) return void this.draftAll();
    const left = this.draftStart + SLOW_DRAFT_MS - performance.now();
    this.timer = setTimeout(() => this.drafts.abandon(), left);
  }

  /** Runs the state at a size, with these output words. */
  run(runner: Runner, state: State, size: number, outputs: string): Promise<Result | undefined> {
    const job = jobWords(state, size, RECIPE_FILE);
    return runner.run(`${job} ${outputs}`, this.inputs(state));
  }

  private inputs(state: State): Inputs {
    if (state.recipe !== this.recipe?.text) {
      const bytes = new TextEncoder().encode(state.recipe);
      this.recipe = { text: state.recipe, bytes };
    }
    const inputs: Inputs = new Map(this.photo ? [[this.photo.name, this.photo.bytes]] : []);
    return inputs.set(RECIPE_FILE, this.recipe.bytes);
  }

  private async draftAll(): Promise<void> {
    this.isDrafting = true;
    while (this.waiting) {
      const state = this.waiting;
      this.waiting = undefined;
      this.draftStart = performance.now();
      const isGood = (await this.describe(state)) && (await this.draw(state, this.drafts));
      clearTimeout(this.timer);
      if (isGood && !this.waiting && state.size > DRAFT_SIZE) {
        this.timer = setTimeout(() => this.draw(state, this.finals), PAUSE_MS);
      }
    }
    this.isDrafting = false;
  }

  private async describe(state: State): Promise<boolean> {
    const inputs = this.inputs(state);
    const recipe = this.recipe;
    if (recipe && !recipe.parameters) {
      const result = await this.drafts.run(`--help ${RECIPE_FILE} --json`, inputs);
      if (result?.error) this.listener.onResult(result, DRAFT_SIZE);
      if (!result || result.error) return false;
      recipe.parameters = JSON.parse(`[${result.report.trim().replaceAll("\n", ",")}]`);
    }
    dropStrayValues(state, recipe?.parameters ?? []);
    this.listener.onParameters(state.recipe, recipe?.parameters ?? []);
    return true;
  }

  private async draw(state: State, runner: Runner): Promise<boolean> {
    const edits = this.edits;
    const size = runner === this.drafts ? DRAFT_SIZE : state.size;
    const result = await this.run(runner, state, size, viewWords(state));
    if (!result) return false;
    const [file] = result.files.values();
    const show = file && (await preparePicture(file, state).catch(() => undefined));
    if (runner === this.finals && edits !== this.edits) return false;
    if (!show) result.error ??= "the browser cannot show a picture of this size";
    show?.();
    this.listener.onResult(result, size);
    return !result.error;
  }
}
