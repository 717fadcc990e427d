import { collectDefaultMetrics, Counter, Gauge, Histogram, register, Registry } from 'prom-client';

/** The process's own figures are collected once, however many servers it runs. */
let isCollecting = false;

export class Metrics {
  readonly contentType = register.contentType;
  private readonly registry = new Registry();

  readonly requests = new Histogram({
    name: 'reasongraph_request_seconds',
    help: 'How long GraphQL requests over HTTP take.',
    labelNames: ['status'],
    registers: [this.registry],
  });

  readonly errors = new Counter({
    name: 'reasongraph_errors_total',
    help: 'Errors that callers were given.',
    labelNames: ['code'],
    registers: [this.registry],
  });

  constructor() {
    if (!isCollecting) collectDefaultMetrics();
    isCollecting = true;
  }

  /** In Prometheus's text format. */
  report(): Promise<string> {
    return Registry.merge([register, this.registry]).metrics();
  }

  /** Adds a figure that is read at each report. */
  gauge(name: string, help: string, read: () => number | Promise<number>): void {
    const gauge: Gauge = new Gauge({
      name: `reasongraph_${name}`,
      help,
      registers: [],
      collect: async () => gauge.set(await read()),
    });
    this.registry.registerMetric(gauge);
  }
}
