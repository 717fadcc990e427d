export interface ModelSettings {
  /** If not, the model is never fetched or loaded. */
  enabled: boolean;
  /** A folder that holds the model's files. Nothing is fetched into it. */
  directory?: string;
  /** Hugging Face, or a mirror of it. */
  hubUrl: string;
  cacheDirectory: string;
}
