/** The end of a wait for the driver, whose calls cannot be aborted. What is given up on goes on by itself. */
export class Deadline {
  private readonly passed: Promise<never>;
  private timer?: NodeJS.Timeout;
  private error?: Error;

  constructor(ms: number, errorOf: () => Error) {
    this.passed = new Promise(
      (_, reject) => (this.timer = setTimeout(() => reject((this.error = errorOf())), ms)),
    );
  }

  race<Value>(work: Promise<Value>): Promise<Value> {
    return Promise.race([work, this.passed]);
  }

  /** Keeps work that has been given up on from taking its next step. */
  throwIfPassed(): void {
    if (this.error) throw this.error;
  }

  cancel(): void {
    clearTimeout(this.timer);
  }
}
