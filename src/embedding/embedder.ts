export const DIMENSIONS = 384;

/** Turns texts into vectors of length 1. Without the model, `embed` rejects with UNAVAILABLE and the remedy. */
export interface Embedder {
  /** Background work waits for all other. */
  embed(texts: readonly string[], priority?: 'foreground' | 'background'): Promise<Float32Array[]>;
  close(): Promise<void>;
}
