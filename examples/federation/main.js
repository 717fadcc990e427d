// With `npm start` running: node examples/federation/main.js [Reasongraph's GraphQL address]
import { EXAMPLE_ARTICLES } from './newsroom.js';
import { startSupergraph } from './supergraph.js';

const [reasongraphUrl = 'http://127.0.0.1:4000/graphql'] = process.argv.slice(2);
const { url } = await startSupergraph({ reasongraphUrl, articles: EXAMPLE_ARTICLES, port: 4001 });

const query = '{ articles { nodes { headline cites { text standing } } } }';
const response = await fetch(url, {
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ query }),
});
console.log(`The gateway is at ${url}. It answers ${query} with:`);
console.log(JSON.stringify(await response.json(), undefined, 2));
