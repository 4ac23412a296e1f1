// The page's side of a worker.
import type { Result } from "./library";
import type { Reply, Request } from "./worker";

export type Inputs = Map<string, Uint8Array>;

/** Only a page that is isolated from other origins may share memory between threads. */
export const MOST_THREADS = crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, 8) : 1;

export class Runner {
  private worker?: Worker;
  private sent: Inputs = new Map();
  private finish?: (result?: Result) => void;

  constructor(
    private threads: number,
    private onProgress: (fraction: number) => void = () => {},
  ) {}

  /** Abandons any earlier run. It gives nothing if it is abandoned in turn. */
  run(words: string, inputs: Inputs): Promise<Result | undefined> {
    this.abandon();
    const changed = [...inputs].filter(([name, bytes]) => this.sent.get(name) !== bytes);
    this.sent = new Map(inputs);
    this.worker ??= this.start();
    this.worker.postMessage({ words, inputs: new Map(changed) } satisfies Request);
    return new Promise((resolve) => {
      this.finish = resolve;
    });
  }

  /** A busy worker reads no messages, so the only way to stop its work is to end it. */
  abandon(): void {
    if (!this.finish) return;
    this.stop();
    this.settle();
  }

  private start(): Worker {
    const worker = new Worker("worker.js", { name: String(this.threads) });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) return this.onProgress(data.progress);
      if (data.isBroken) this.stop();
      this.settle(data.result);
    };
    worker.onerror = (event) => {
      this.stop();
      const error = `gpunoise cannot run here (${event.message ?? "its worker did not load"})`;
      this.settle({ files: new Map(), report: "", warnings: [], error });
    };
    return worker;
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.sent = new Map();
  }

  private settle(result?: Result): void {
    this.finish?.(result);
    this.finish = undefined;
  }
}
