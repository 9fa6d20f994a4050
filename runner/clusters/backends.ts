import type { Access, Backend, SharedAccess } from './backend.ts';

type AnyBackend = Backend<Access | SharedAccess>;

/** Every back end, in order of preference for a learner. Each loads only when it is used. */
const backends = {
  kind: async (): Promise<AnyBackend> => (await import('./kind/backend.ts')).kind,
  embedded: async (): Promise<AnyBackend> => (await import('./embedded/backend.ts')).embedded,
  existing: async (): Promise<AnyBackend> => (await import('./existing/backend.ts')).existing,
};

export type BackendName = keyof typeof backends;
export const backendNames = Object.keys(backends) as BackendName[];

export const loadBackend = (name: BackendName): Promise<AnyBackend> => backends[name]();

export async function preferredBackend(): Promise<BackendName> {
  return (await (await loadBackend('kind')).obstacle(3000)) ? 'embedded' : 'kind';
}
