import { collectDefaultMetrics, Gauge, register, Registry } from 'prom-client';
import type { Facilities } from '../app/facilities.js';

/** The process's own figures are collected once, however many servers it runs. */
let isCollecting = false;

export class Metrics {
  readonly contentType = register.contentType;
  private readonly registry = new Registry();

  constructor({ indexer }: Facilities) {
    if (!isCollecting) collectDefaultMetrics();
    isCollecting = true;
    this.gauge('embedding_backlog', 'Statements whose embedding is yet to be made or removed.', () =>
      indexer.backlogSize(),
    );
  }

  /** In Prometheus's text format. */
  report(): Promise<string> {
    return Registry.merge([register, this.registry]).metrics();
  }

  private gauge(name: string, help: string, read: () => number | Promise<number>): Gauge {
    return new Gauge({
      name: `reasongraph_${name}`,
      help,
      registers: [this.registry],
      async collect() {
        this.set(await read());
      },
    });
  }
}
