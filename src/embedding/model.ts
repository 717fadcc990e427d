export interface ModelFile {
  path: string;
  bytes: number;
  sha256: string;
}

export interface EmbeddingModel {
  name: string;
  revision: string;
  weights: ModelFile;
  tokenizer: ModelFile;
}

/** Where a model's files lie on disk. */
export type ModelPaths = Record<'weights' | 'tokenizer', string>;

/** The 32-bit weights: the quantized ones give a line a different vector depending on its batch. */
export const MODEL: EmbeddingModel = {
  name: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  weights: {
    path: 'onnx/model.onnx',
    bytes: 90_387_606,
    sha256: '759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e',
  },
  tokenizer: {
    path: 'tokenizer.json',
    bytes: 711_661,
    sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
  },
};

export const MOST_TOKENS = 256;

/** Far more than prose needs to fill those tokens. The rest of a text is not even tokenized. */
export const MOST_CHARACTERS = 16 * MOST_TOKENS;
