/** The worker for JavaScript functions. It answers thetalab's requests, one line each. */
'use strict';

const { describe } = require('./errors.cjs');
const { Server } = require('./server.cjs');
const { takeOverStreams } = require('./streams.cjs');

async function serve() {
  const { requests, send } = takeOverStreams();
  const server = new Server();
  for (const line of requests) {
    try {
      send(await server.reply(JSON.parse(line)));
    } catch (error) {
      // A call that failed may have left work running here.
      send({ error: describe(error), spent: server.isTainted || undefined });
    }
  }
  // The user's timers and sockets must not keep the worker alive.
  process.exit(0);
}

serve();
