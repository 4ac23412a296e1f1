// Runs one command after another. The worker's name is its number of threads.
import { type CreateModule, Library, type Result } from "./library";

export interface Request {
  words: string;
  inputs: Map<string, Uint8Array>; // Those that are new or have changed.
}

/** `isBroken` means that the module has crashed, or never loaded. */
export type Reply = { progress: number } | { result: Result; isBroken?: boolean };

declare const createModule: CreateModule;
declare function importScripts(url: string): void;

const PROGRESS_STEP = 0.01;

async function open(threads: number): Promise<Library> {
  const script = threads > 1 ? "gpunoise-threads.js" : "gpunoise.js";
  importScripts(script);
  return Library.open(createModule, threads, { mainScriptUrlOrBlob: script });
}

const opened = open(Number(self.name));

function reply(message: Reply): void {
  const files = "result" in message ? [...message.result.files.values()] : [];
  self.postMessage(message, { transfer: files.map((bytes) => bytes.buffer) });
}

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    const library = await opened;
    let told = 0;
    library.onProgress = (progress) => {
      if (progress < told + PROGRESS_STEP) return;
      told = progress;
      reply({ progress });
    };
    for (const [name, bytes] of data.inputs) library.setInput(name, bytes);
    reply({ result: library.run(data.words) });
  } catch (cause) {
    const error = `gpunoise has stopped, and will start again (${cause})`;
    reply({ result: { files: new Map(), report: "", warnings: [], error }, isBroken: true });
  }
};
