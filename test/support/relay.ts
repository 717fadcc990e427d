import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Bolt's COMMIT message, in its chunk. */
const COMMIT = Buffer.from([0x00, 0x02, 0xb0, 0x12]);

/** Stands between the service and the real Neo4j on loopback, to cut the line at a chosen moment. */
export async function startRelay(address) {
  const { hostname, port } = new URL(address.uri);
  const sockets = new Set();
  const state = { down: false, commitsToCut: 0, freezeOn: undefined };
  const server = createServer((client) => {
    if (state.down) return client.destroy();
    const upstream = connect(Number(port), hostname);
    let cutting = false;
    for (const socket of [client, upstream]) {
      sockets.add(socket);
      socket
        .on('error', () => undefined)
        .on('close', () => [client, upstream].forEach((each) => each.destroy()));
    }
    client.on('data', (data) => {
      if (state.commitsToCut > 0 && data.includes(COMMIT)) [cutting] = [true, state.commitsToCut--];
      upstream.write(data);
      if (state.freezeOn && data.includes(state.freezeOn))
        for (const socket of [client, upstream]) socket.pause();
    });
    upstream.on('data', (data) => (cutting ? client.destroy() : client.write(data)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => sockets.forEach((socket) => socket.destroy());
  return {
    address: { ...address, uri: `bolt://127.0.0.1:${server.address().port}` },
    goDown: () => ((state.down = true), cut()),
    comeBack: () => (state.down = false),
    /** Neo4j gets the next commit, and its answer is lost. */
    loseNextCommitAnswer: () => state.commitsToCut++,
    /** Neo4j gets a query with these words, and from then on neither side hears the other. */
    freezeOn: (words) => (state.freezeOn = words),
    close: () => (cut(), server.close()),
  };
}
