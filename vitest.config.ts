import { createRequire } from 'node:module';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

// Vite would pick graphql's ES build while Node gives the libraries its CommonJS one: two copies.
const graphql = createRequire(import.meta.url).resolve('graphql');

// A Neo4j that lives for minutes spends more on Java's optimizing compiler and verifier than it gets back. Without that
// compiler Java keeps only 48 MB for compiled code, which Neo4j fills, and it would compile the same code again and again.
process.env.JAVA_TOOL_OPTIONS ??=
  '-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote';

/** Dropping an index makes Neo4j forget every plan, and planning takes a minute. So the file that does so comes last. */
class MigrationsLast extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rankOf = ({ moduleId }: TestSpecification): number =>
      Number(moduleId.endsWith('migrations.test.ts'));
    return (await super.sort(files)).sort((a, b) => rankOf(a) - rankOf(b));
  }
}

export default defineConfig({
  resolve: { alias: [{ find: /^graphql$/, replacement: graphql }] },
  test: {
    // These only end what hangs. On a busy machine any step can take several times as long as usual.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 90_000 } },
    sequence: { sequencer: MigrationsLast },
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
