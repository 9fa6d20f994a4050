import type { Backend } from './backend.ts';

/** Every back end, in order of preference for a learner. Each loads only when it is used. */
const backends = {
  kind: async (): Promise<Backend> => (await import('./kind/backend.ts')).kind,
  embedded: async (): Promise<Backend> => (await import('./embedded/backend.ts')).embedded,
};

export type BackendName = keyof typeof backends;
export const backendNames = Object.keys(backends) as BackendName[];

export const loadBackend = (name: BackendName): Promise<Backend> => backends[name]();

export async function preferredBackend(): Promise<BackendName> {
  return (await (await loadBackend('kind')).obstacle()) ? 'embedded' : 'kind';
}
