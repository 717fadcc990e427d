export const DIMENSIONS = 384;

/** Turns texts into vectors of length 1. Without the model, `embed` rejects with UNAVAILABLE and the remedy. */
export interface Embedder {
  /** Background work waits for all other. */
  embed(texts: readonly string[], priority?: 'foreground' | 'background'): Promise<Float32Array[]>;
  close(): Promise<void>;
}

export interface ModelSettings {
  /** If not, the model is never fetched or loaded. */
  enabled: boolean;
  /** A folder that holds the model's files. Nothing is fetched into it. */
  directory?: string;
  /** Hugging Face, or a mirror of it. */
  hubUrl: string;
  cacheDirectory: string;
}
