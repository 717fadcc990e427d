/**
 * The environment for a service that a test, a benchmark or a script starts: any free port, no model, and data of
 * its own. Of the user's settings only the folder of downloads gets through, so their Neo4j is never touched.
 * @param {string} dataDirectory
 * @returns {NodeJS.ProcessEnv}
 */
export function isolatedEnv(dataDirectory) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(NEO4J_|REASONGRAPH_(?!CACHE_DIR$)|HOST$)/.test(name),
  );
  return {
    ...Object.fromEntries(inherited),
    PORT: '0',
    REASONGRAPH_MODEL: 'off',
    REASONGRAPH_DATA_DIR: dataDirectory,
  };
}
