// Node.js as a peer: HTTP, or the talk's two TCP echo servers.
'use strict';

const cluster = require('node:cluster');
const http = require('node:http');
const net = require('node:net');
const { pipeline } = require('node:stream');
const routes = require('./routes.js');

const [host, port, backlog, root, processes, upstream, protocol] = process.argv.slice(2);

function httpServer() {
  return http.createServer({ noDelay: true, keepAliveTimeout: 120_000 }, routes(root, upstream));
}

function echoServer(...changes) {
  return net.createServer({ noDelay: true, allowHalfOpen: true }, (socket) => {
    socket.write('Echo server\r\n');
    pipeline(socket, ...changes, socket, (error) => error && socket.destroy());
  });
}

function upcase() {
  const upper = (byte) => (byte >= 0x61 && byte <= 0x7a ? byte - 0x20 : byte);
  return async function* (pieces) {
    for await (const piece of pieces) yield piece.map(upper);
  };
}

const servers = { http: httpServer, echo: echoServer, 'echo-upcase': () => echoServer(upcase()) };

if (cluster.isPrimary && Number(processes) > 1) {
  for (let i = 0; i < Number(processes); i++) {
    // With a worker fewer, the figures would be those of another set-up.
    cluster.fork().on('exit', () => process.exit(1));
  }
} else {
  servers[protocol]().listen({ host, port: Number(port), backlog: Number(backlog) });
}
