// The built-in workloads' routes, as one would write them for Node.js.
'use strict';

const { createHash } = require('node:crypto');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { pipeline } = require('node:stream');
const { finished } = require('node:stream/promises');

const TEXT = 'text/plain; charset=utf-8';
const BYTES = 'application/octet-stream';
const HOP_BY_HOP = new Set([
  'connection', 'expect', 'host', 'keep-alive', 'proxy-authenticate', 'proxy-authorization',
  'proxy-connection', 'te', 'trailer', 'transfer-encoding', 'upgrade',
]);

// The engines' limit. By default Node keeps only 256 connections to a backend between calls.
const agent = new http.Agent({
  keepAlive: true, noDelay: true, maxSockets: 4096, maxFreeSockets: 4096,
});

class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

function send(response, body, { status = 200, type = TEXT } = {}) {
  response.writeHead(status, { 'Content-Type': type, 'Content-Length': Buffer.byteLength(body) });
  response.end(body);
}

function fail(response, error) {
  if (response.headersSent) response.destroy();
  else send(response, `${error.message}\n`, { status: error.status ?? 500 });
}

function number(query, name, byDefault, least, most) {
  const text = query.get(name) ?? String(byDefault);
  if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most) {
    throw new Refusal(400, `${name} must be a whole number from ${least} to ${most}`);
  }
  return Number(text);
}

function delay(response, query) {
  const ms = number(query, 'ms', 100, 0, 60_000);
  setTimeout(send, ms, response, `Waited ${ms} ms\n`);
}

function call(url) {
  return new Promise((resolve, reject) => {
    const refuse = () => reject(new Refusal(502, 'the backend failed'));
    http
      .get(url, { agent }, (reply) =>
        finished(reply.resume()).then(reply.statusCode === 200 ? resolve : refuse, refuse))
      .on('error', refuse);
  });
}

async function backend(response, query, upstream) {
  const url = `${upstream}/delay?ms=${number(query, 'ms', 100, 0, 60_000)}`;
  const calls = number(query, 'calls', 3, 1, 100);
  if (/^(true|yes|1|)$/i.test(query.get('parallel') ?? 'false')) {
    await Promise.all(Array.from({ length: calls }, () => call(url)));
  } else {
    for (let i = 0; i < calls; i++) await call(url);
  }
  send(response, `${calls} calls\n`);
}

async function upload(request, response) {
  const md5 = createHash('md5');
  let length = 0;
  for await (const piece of request) {
    md5.update(piece);
    length += piece.length;
  }
  send(response, `${length} ${md5.digest('hex')}\n`);
}

// No path or link leads outside the root.
async function find(root, name) {
  const file = await fs.promises.realpath(path.join(root, decodeURIComponent(name))).catch(() => '');
  if (!file.startsWith(path.join(root, path.sep))) throw new Refusal(404, 'no such file');
  return file;
}

async function wholeFile(response, root, name) {
  send(response, await fs.promises.readFile(await find(root, name)), { type: BYTES });
}

async function wholeFileWithMd5(response, root, name) {
  const content = await fs.promises.readFile(await find(root, name));
  response.setHeader('Content-MD5', createHash('md5').update(content).digest('base64'));
  send(response, content, { type: BYTES });
}

function stream(response, source, status = 200, headers = { 'Content-Type': BYTES }) {
  // On a failure the pipeline destroys both ends, which is all that is left to do.
  pipeline(source, response.writeHead(status, headers), () => {});
}

function endToEnd(headers) {
  const named = (headers.connection ?? '').toLowerCase().split(/\s*,\s*/);
  return Object.fromEntries(
    Object.entries(headers).filter(([name]) => !HOP_BY_HOP.has(name) && !named.includes(name)));
}

function proxy(request, response, url) {
  const options = { agent, method: request.method, headers: endToEnd(request.headers) };
  const onward = http.request(url, options, (reply) =>
    stream(response, reply, reply.statusCode, endToEnd(reply.headers)));
  onward.on('error', () => fail(response, new Refusal(502, 'the backend failed')));
  response.on('close', () => response.writableFinished || onward.destroy());
  request.pipe(onward);
}

function route(request, response, root, upstream) {
  const [, first, rest, search] = /^([^?][^/?]*)([^?]*)(.*)$/.exec(request.url);
  switch (rest ? `${first}/*` : first) {
    case '/':
    case '/hello':
      return send(response, 'Hello World\n');
    case '/hello-chunked':
      return response.writeHead(200, { 'Content-Type': TEXT }).end('Hello World\n');
    case '/delay':
      return delay(response, new URLSearchParams(search));
    case '/backend':
      return backend(response, new URLSearchParams(search), upstream);
    case '/echo':
      return stream(response, request);
    case '/upload':
      return upload(request, response);
    case '/files/*':
      return wholeFile(response, root, rest);
    case '/files-md5/*':
      return wholeFileWithMd5(response, root, rest);
    case '/stream/*':
      return find(root, rest).then((file) => stream(response, fs.createReadStream(file)));
    case '/proxy/*':
      return proxy(request, response, upstream + rest + search);
    default:
      throw new Refusal(404, 'no such route');
  }
}

module.exports = (root, upstream) => (request, response) => {
  try {
    const work = route(request, response, root, upstream);
    if (work instanceof Promise) work.catch((error) => fail(response, error));
  } catch (error) {
    fail(response, error);
  }
};
