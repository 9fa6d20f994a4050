import chalk, { Chalk } from 'chalk';

/** All styling goes through this, never through Ink's props: chalk by itself ignores NO_COLOR. */
export const paint = new Chalk({ level: chalk.level === 0 || process.env.NO_COLOR ? 0 : 1 });
