import { createRequire } from 'node:module';
import { defineConfig } from 'vitest/config';

// Vite would pick graphql's ES build while Node gives the libraries its CommonJS one: two copies.
const graphql = createRequire(import.meta.url).resolve('graphql');

// A Neo4j that lives for minutes spends more on Java's optimizing compiler and verifier than it gets back.
process.env.JAVA_TOOL_OPTIONS ??=
  '-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote';

export default defineConfig({
  resolve: { alias: [{ find: /^graphql$/, replacement: graphql }] },
  test: {
    testTimeout: 120_000,
    hookTimeout: 180_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/unit/**/*.test.ts'] } },
      {
        extends: true,
        test: {
          name: 'integration',
          include: ['test/integration/**/*.test.ts'],
          globalSetup: 'test/support/shared-neo4j.ts',
          // Neo4j Community has one database, so the files take turns.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          // Loading the service anew for each file would take seconds each time.
          isolate: false,
        },
      },
      { extends: true, test: { name: 'e2e', include: ['test/e2e/**/*.test.ts'], fileParallelism: false } },
    ],
  },
});
