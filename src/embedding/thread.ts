import { Worker } from 'node:worker_threads';
import { packagePath } from '../common/package-path.js';
import { type ModelPaths, MOST_CHARACTERS } from './model.js';

/** The model, loaded in a thread of its own. It takes one text at a time, and is of no use after a failure. */
export interface Thread {
  embed(text: string): Promise<Float32Array>;
  /** Call it between texts only: ending a thread inside the native runtime can end the process. */
  end(): Promise<void>;
}

export async function startThread(paths: ModelPaths): Promise<Thread> {
  // The process's own flags, such as --input-type, may not suit a thread.
  const worker = new Worker(packagePath('dist/embedding/worker.js'), { workerData: paths, execArgv: [] });
  let failure: Error | undefined;
  let waiting: { resolve: (answer: unknown) => void; reject: (error: Error) => void } | undefined;
  const fail = (error: Error): void => {
    failure ??= error;
    waiting?.reject(failure);
  };
  worker.on('message', (answer) => waiting?.resolve(answer));
  worker.on('error', fail);
  worker.on('exit', (code) => fail(new Error(`The thread ended with code ${code}`)));

  /** An idle thread does not keep the process alive. */
  async function answer(): Promise<unknown> {
    if (failure) throw failure;
    worker.ref();
    try {
      return await new Promise((resolve, reject) => (waiting = { resolve, reject }));
    } finally {
      worker.unref();
    }
  }

  await answer();
  return {
    embed(text) {
      worker.postMessage(text.trimStart().slice(0, MOST_CHARACTERS).toWellFormed());
      return answer() as Promise<Float32Array>;
    },
    async end() {
      await worker.terminate();
    },
  };
}
