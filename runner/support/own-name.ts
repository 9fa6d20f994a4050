/** What the user types to run scalelab, for messages that give a command. */
export const ownName = (): string => (process.env.npm_lifecycle_event === 'start' ? 'npm start --' : 'scalelab');
