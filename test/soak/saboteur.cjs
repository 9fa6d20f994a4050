// Preloaded into scalelab and its cluster's host, to cause the faults that nothing outside a process can:
// a wall clock that jumps for it alone, and watches that break. Orders come through a file.
const childProcess = require('node:child_process');
const { readFileSync } = require('node:fs');
const https = require('node:https');

const { SABOTEUR_ORDERS } = process.env;
const watches = new Set();
let orders = { clockMs: 0 };

const RealDate = Date;
const now = () => RealDate.now() + orders.clockMs;
globalThis.Date = new Proxy(RealDate, {
  construct: (_, args) => new RealDate(...(args.length > 0 ? args : [now()])),
  get: (_, name) => (name === 'now' ? now : RealDate[name]),
});

const { spawn } = childProcess;
childProcess.spawn = (file, args, options) =>
  args?.[0]?.endsWith('embedded-host.js')
    ? spawn(file, ['--require', __filename, ...args], { ...options, env: { ...options.env, SABOTEUR_ORDERS } })
    : spawn(file, args, options);

const { request } = https;
https.request = (...args) => {
  const outgoing = request(...args);
  if (!outgoing.path.includes('watch=') || process.argv[1].endsWith('embedded-host.js')) return outgoing;
  return outgoing.on('response', (response) => {
    const watch = { path: outgoing.path, response, push: response.push.bind(response) };
    watches.add(watch);
    response.on('close', () => watches.delete(watch));
    if (performance.now() < orders.until) sabotage(watch);
  });
};

const gone = `${JSON.stringify({ type: 'ERROR', object: { kind: 'Status', code: 410 } })}\n`;

function sabotage({ path, response, push }) {
  if (!path.includes(orders.path)) return;
  response.push = () => true;
  if (orders.watch === 'cut') response.socket?.destroy();
  // The wait lets the cluster move on unseen.
  if (orders.watch === 'expired') setTimeout(() => response.destroyed || push(gone), 3000).unref();
}

function obey() {
  const next = JSON.parse(readFileSync(SABOTEUR_ORDERS, 'utf8'));
  if (next.id === orders.id) return;
  orders = { ...next, until: next.watch ? performance.now() + 1000 : 0 };
  if (orders.watch) watches.forEach(sabotage);
}
obey();
setInterval(obey, 50).unref();
