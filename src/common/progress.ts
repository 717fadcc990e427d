/** Hears how far a step of some long work has come. */
export type Progress = (step: string, done: number, total: number) => void;
