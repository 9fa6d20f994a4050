#!/bin/sh
# ./spoilers/stage.sh FAULT   sets a ticket up from scratch. Reading on gives every answer away.
set -e
./spoilers/clear.sh

# Applies a manifest of this folder, after a JSON patch.
create() { kubectl patch --local -f "spoilers/$1" --type=json -p "${2:-[]}" -o yaml | kubectl apply -f -; }
app() {
  create deployment.yaml "$1"
  kubectl apply -f spoilers/service.yaml
  kubectl rollout status deployment/web --timeout=180s
}
# Returns once the controller has looked at it.
hpa() {
  create hpa.yaml "$1"
  kubectl wait hpa/web --for=jsonpath='{.status.conditions[0].type}' --timeout=120s
}
containers=/spec/template/spec/containers

# Load and a working HPA must never meet, so whichever of the two completes the fault comes last.
case $1 in
no-metrics-api)
  kubectl delete apiservice v1beta1.metrics.k8s.io
  app
  ./load.sh
  hpa
  ;;
kubelet-trust)
  # A rolling update would leave the working pod in place.
  kubectl -n kube-system delete deployment metrics-server --cascade=foreground
  # The Service keeps the unready pod, because no namespace can be deleted while an APIService is down.
  awk '/--kubelet-insecure-tls/ { next } { print } /^  selector: \{ k8s-app/ { print "  publishNotReadyAddresses: true" }' \
    metrics-server.yaml | kubectl apply -f -
  app
  ./load.sh
  hpa
  ;;
sidecar)
  app "[{op: copy, from: $containers/0, path: $containers/1},
    {op: replace, path: $containers/1/name, value: status-page},
    {op: replace, path: $containers/1/args, value: [web, --port=9090]},
    {op: replace, path: $containers/1/resources, value: {requests: {memory: 32Mi}}},
    {op: remove, path: $containers/1/ports}, {op: remove, path: $containers/1/startupProbe},
    {op: remove, path: $containers/1/readinessProbe}, {op: remove, path: $containers/1/livenessProbe}]"
  ./load.sh
  hpa
  ;;
target)
  app
  ./load.sh
  hpa '[{op: replace, path: /spec/scaleTargetRef/name, value: web-app}]'
  ;;
two-hpas)
  app
  create hpa.yaml '[{op: replace, path: /metadata/name, value: web-sale}, {op: replace, path: /spec/maxReplicas, value: 2}]'
  hpa
  # The first to be looked at does not know of the other yet.
  kubectl wait hpa/web hpa/web-sale --timeout=120s \
    --for=jsonpath='{.status.conditions[?(@.type=="ScalingActive")].reason}'=AmbiguousSelector
  ./load.sh
  ;;
zero)
  app
  ./load.sh
  kubectl scale deployment web --replicas=0
  hpa
  ;;
probe)
  # Not the readiness probe: the HPA counts an unready pod once it is five minutes old. A restart loses the samples.
  app "[{op: replace, path: $containers/0/args, value: [web, --cost-ms=40]},
    {op: replace, path: $containers/0/livenessProbe,
      value: {httpGet: {path: /, port: http}, periodSeconds: 1, failureThreshold: 1}}]"
  ./load.sh
  kubectl wait pod -l app=web --for=jsonpath='{.status.containerStatuses[0].lastState.terminated.reason}' --timeout=120s
  hpa
  ;;
esac
