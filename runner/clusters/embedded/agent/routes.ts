import type { V1Service } from '@kubernetes/client-node';
import { selects } from '../../../../graders/recording/objects.ts';
import { ApiError } from '../../../kube/api-error.ts';
import type { MirrorHandlers } from '../../../kube/mirror.ts';
import { files, kubeletPort, nodeAddress } from '../layout.ts';
import type { Pods } from './pods.ts';

const dnsName = ({ metadata }: V1Service): string => `${metadata?.name}.${metadata?.namespace}.svc.cluster.local`;

/** The cluster's DNS and kube-proxy in one: which socket stands for a host and port. */
export class Routes implements MirrorHandlers<V1Service> {
  readonly #pods: Pods;
  readonly #services = new Map<string, { service: V1Service; turn: number }>();

  constructor(pods: Pods) {
    this.#pods = pods;
  }

  listed(services: V1Service[]): void {
    this.#services.clear();
    for (const service of services) this.changed(service);
  }

  changed(service: V1Service): void {
    this.#services.set(dnsName(service), { service, turn: 0 });
  }

  deleted(service: V1Service): void {
    this.#services.delete(dnsName(service));
  }

  /** Throws 404 for an unknown host, and 503 where a network would refuse the connection. */
  socketFor(host: string, port: number): string {
    if (host === nodeAddress && port === kubeletPort) return files.kubelet;
    const pod = this.#pods.active().find(({ address }) => address === host);
    const socket = pod ? pod.socketAt(port) : this.#behindService(host, port);
    if (!socket) throw new ApiError(503, 'Nothing listens on the target port');
    return socket;
  }

  #behindService(host: string, port: number): string | undefined {
    const route =
      this.#services.get(host) ?? [...this.#services.values()].find(({ service }) => service.spec?.clusterIP === host);
    if (!route) throw new ApiError(404, 'No such Service');
    const { metadata, spec: { ports = [], selector } = {} } = route.service;
    const target = ports.find((each) => each.port === port && each.protocol === 'TCP')?.targetPort;
    if (target === undefined) throw new ApiError(503, 'The Service has no such port');
    const endpoints = this.#pods
      .active()
      .filter((pod) => pod.takesTraffic() && pod.object.metadata.namespace === metadata?.namespace)
      .filter((pod) => selector && selects({ matchLabels: selector }, pod.object.metadata.labels));
    const pod = endpoints[route.turn++ % endpoints.length];
    if (!pod) throw new ApiError(503, 'The Service has no Ready pod');
    return pod.socketAt(target);
  }
}
