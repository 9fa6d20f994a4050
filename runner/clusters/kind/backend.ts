import { existsSync } from 'node:fs';
import type { Backend, ClusterPlace } from '../backend.ts';
import { timings } from './config.ts';
import { engineObstacle } from './engine.ts';
import { fetchLogs } from './logs.ts';
import { configFile, removeNode } from './node.ts';
import { Site } from './site.ts';

/** One kind node in Docker, with the real kubelet and metrics-server. */
export const kind: Backend = {
  obstacle: engineObstacle,
  // Starting needs the API client, which is slow to load.
  start: async (request) => (await import('./start.ts')).startCluster(request),
  async remove(place: ClusterPlace): Promise<void> {
    const site = new Site(place);
    await removeNode(site).catch((error) => {
      if (existsSync(configFile(site))) throw error;
    });
  },
  fetchLogs: (place) => fetchLogs(new Site(place)),
  timing: (pace) => timings[pace],
};
