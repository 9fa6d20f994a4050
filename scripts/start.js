import './ready.js';

// npm moves to the package's folder, but paths on the command line are relative to where the user is.
process.chdir(process.env.INIT_CWD ?? '.');
await import('../dist/scalelab.js');
