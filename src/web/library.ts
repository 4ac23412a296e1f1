// gpunoise.h for scripts. It runs in a web worker, or under Node.

/** What Emscripten makes of module.c. Every argument and result is a number. */
type Module = Record<`_${string}`, (...numbers: number[]) => number> & {
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
};

/** The function that gpunoise.js and gpunoise-threads.js define. */
export type CreateModule = (options: object) => Promise<Module>;

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Result {
  files: Map<string, Bytes>;
  report: string;
  warnings: string[];
  error?: string;
}

const REPORT = 0;
const WARNING = 2;

export class Library {
  onProgress: (fraction: number) => void = () => {};
  private module!: Module;
  private context = 0;
  private result: Result = { files: new Map(), report: "", warnings: [] };

  /** `options` go to Emscripten. More than one thread needs gpunoise-threads.js. */
  static async open(create: CreateModule, threads: number, options: object): Promise<Library> {
    const library = new Library();
    library.module = await create({
      ...options,
      helpers: threads - 1,
      onProgress: (fraction: number) => library.onProgress(fraction),
      onMessage: (kind: number, text: string) => {
        if (kind === REPORT) library.result.report += text;
        if (kind === WARNING) library.result.warnings.push(text);
      },
    });
    library.context = library.module._create_context(threads);
    return library;
  }

  setInput(name: string, bytes: Uint8Array): void {
    const status = this.withBytes(terminated(name), (text) =>
      this.withBytes(bytes, (data) =>
        this.module._gpunoise_set_input(this.context, text, data, bytes.length),
      ),
    );
    if (status !== 0) throw new Error(this.error());
  }

  run(words: string): Result {
    const { module, context } = this;
    this.result = { files: new Map(), report: "", warnings: [] };
    if (this.withBytes(terminated(words), (text) => module._gpunoise_run(context, text)) !== 0) {
      this.result.error = this.error();
    }
    for (let index = 0; module._gpunoise_output_at(context, index); index++) {
      const output = module._gpunoise_output_at(context, index);
      const [name, data, size] = new Uint32Array(module.HEAPU8.buffer, output, 3);
      this.result.files.set(module.UTF8ToString(name), module.HEAPU8.slice(data, data + size));
    }
    return this.result;
  }

  private error(): string {
    return this.module.UTF8ToString(this.module._gpunoise_error(this.context));
  }

  private withBytes(bytes: Uint8Array, use: (address: number) => number): number {
    const address = this.module._malloc(bytes.length + 1);
    if (!address) throw new Error("out of memory");
    this.module.HEAPU8.set(bytes, address);
    try {
      return use(address);
    } finally {
      this.module._free(address);
    }
  }
}

function terminated(text: string): Uint8Array {
  return new TextEncoder().encode(`${text}\0`);
}
