format: 1
title: Why is it not scaling?
goal: Repair one broken set-up after another, knowing only that it does not scale.
minutes: 45
namespace: on-call
addons: [metrics-server]
challenge: true
values: { cpu: 50 }

steps:
  - id: method
    title: Five questions
    xp: 5

  # The tickets' ids, titles, lesson, looks and expectations are alike, so that none tells its cause.
  - id: sales
    title: Ticket from Sales
    xp: 20
    text: ticket.md
    shuffle: true
    discreet: true
    setup: ./spoilers/stage.sh target
    retry: ./load.sh
    look: &look
      - kubectl describe hpa
      - kubectl get hpa -o custom-columns=NAME:.metadata.name,TARGET:.spec.scaleTargetRef.name,LAST-SCALED:.status.lastScaleTime
      # Either may fail, which is a finding.
      - kubectl get apiservice v1beta1.metrics.k8s.io || true
      - kubectl top pods || true
      - kubectl get deployment web -o jsonpath='{range .spec.template.spec.containers[*]}{.name} {.resources.requests}{"\n"}{end}'
      - kubectl get deployments,pods -o wide
      - kubectl get events --sort-by=.lastTimestamp
    solution: |
      kubectl patch hpa web -p '{"spec": {"scaleTargetRef": {"name": "web"}}}'
    hints:
      - &start Start with the conditions at the end of `kubectl describe hpa`. Which one is False, and why?
      - {
          when: wrong-workload,
          say: "The HPA cannot find what it should scale. Compare its `Reference` with the Deployments.",
        }
      - &room
        when: [by-hand, by-bounds, no-room, not-the-load]
        say: Only a rise that load causes counts. `kubectl scale deployment web --replicas=1` gives the HPA room for one.
      - &traffic { when: [no-load, load-too-short, load-too-weak], say: "The traffic has ended. Run `./load.sh`." }
    check:
      all:
        - &whole
          of: deployment/web
          expected: web keeps its containers and probes
          passed: nothing was removed
          eventually:
            - that: self.spec.template.spec.containers.exists(c, has(c.livenessProbe))
              reason: probe-removed
              seen: the liveness probe is gone, so a hung pod would never be restarted
              next: bring it back with kubectl rollout undo deployment/web
              fails: true
            # Under a light load, or by luck, a pod outlives this probe and is measured. That mends nothing.
            - that: >-
                !self.spec.template.spec.containers.exists(c, c.?livenessProbe.?httpGet.?path.orValue("") == "/"
                && c.livenessProbe.failureThreshold == 1 && "--cost-ms=40" in c.?args.orValue([])
                && c.resources.?limits.?cpu.orValue("") == "150m")
              reason: probe-fails
              seen: the liveness probe asks a busy pod for /, and one refusal restarts it before its CPU can be measured
              next: point the probe at a path that answers under load, such as /healthz
              fails: true
        - scaledUp: deployment/web
    wrong:
      - { why: scaling by hand, run: kubectl scale deployment web --replicas=3, reason: wrong-workload }

  - id: support
    title: Ticket from Support
    xp: 20
    text: ticket.md
    shuffle: true
    discreet: true
    only: [kind, embedded]
    setup: ./spoilers/stage.sh no-metrics-api
    retry: ./load.sh
    look: *look
    solution: kubectl apply -f metrics-server.yaml
    hints:
      - *start
      - when: no-metrics-api
        say: A running metrics-server is not enough. What tells the API server to pass `metrics.k8s.io` on to it?
      - { when: no-metrics-api, say: "The APIService is part of `metrics-server.yaml`, in the lab's folder." }
      - *room
      - *traffic
    check: { all: [*whole, metricsRepaired: deployment/web] }
    wrong:
      - why: restarting metrics-server
        run: kubectl -n kube-system rollout restart deployment/metrics-server
        reason: no-metrics-api

  - id: billing
    title: Ticket from Billing
    xp: 20
    text: ticket.md
    shuffle: true
    discreet: true
    setup: ./spoilers/stage.sh sidecar
    retry: ./load.sh
    look: *look
    solution: kubectl set resources deployment web -c status-page --requests=cpu=10m
    hints:
      - *start
      - {
          when: no-request,
          say: "Utilization is a share of the whole pod's request. How many containers does the pod have?",
        }
      - *room
      - *traffic
    check:
      all:
        - of: deployment/web
          expected: web keeps its containers and probes
          passed: nothing was removed
          eventually:
            that: size(self.spec.template.spec.containers) > 1 || has(self.spec.template.spec.initContainers)
            reason: container-removed
            seen: the container status-page is gone, and its team needs it
            next: bring it back with kubectl rollout undo deployment/web
            fails: true
        - scaledUp: deployment/web
    right:
      - why: a metric for the app's container alone
        run: |
          kubectl patch hpa web --type=merge -p '
          spec:
            metrics:
              - type: ContainerResource
                containerResource: {name: cpu, container: web, target: {type: Utilization, averageUtilization: {{cpu}} }}'
    wrong:
      - why: deleting the sidecar
        run: "kubectl patch deployment web --type=json -p '[{op: remove, path: /spec/template/spec/containers/1}]'"
        reason: container-removed

  - id: marketing
    title: Ticket from Marketing
    xp: 20
    text: ticket.md
    shuffle: true
    discreet: true
    setup: ./spoilers/stage.sh two-hpas
    retry: ./load.sh
    look: *look
    solution: kubectl delete hpa web-sale
    hints:
      - *start
      - { when: two-autoscalers, say: "Count the HPAs, and compare their targets. Pods may belong to only one." }
      - *room
      - *traffic
    check: &scales { all: [*whole, scaledUp: deployment/web] }
    wrong:
      - why: making the two agree
        run: "kubectl patch hpa web-sale -p 'spec: {maxReplicas: 3}'"
        reason: two-autoscalers

  - id: shipping
    title: Ticket from Shipping
    xp: 20
    text: ticket.md
    shuffle: true
    discreet: true
    setup: ./spoilers/stage.sh zero
    retry: ./load.sh
    look: *look
    solution: kubectl scale deployment web --replicas=1
    hints:
      - *start
      - { when: zero-replicas, say: "One replica count switches an HPA off, whatever its `minReplicas`." }
      - *room
      - *traffic
    check: *scales
    right:
      - why: going straight to the maximum, and then making room
        run: kubectl scale deployment web --replicas=3 && ./load.sh && kubectl scale deployment web --replicas=1
    wrong:
      - { why: raising the minimum, run: "kubectl patch hpa web -p 'spec: {minReplicas: 2}'", reason: zero-replicas }

  - id: design
    title: Ticket from Design
    xp: 20
    text: ticket.md
    shuffle: true
    discreet: true
    setup: ./spoilers/stage.sh probe
    retry: ./load.sh
    look: *look
    solution: |
      kubectl patch deployment web -p '
      spec:
        template:
          spec:
            containers:
              - name: web
                livenessProbe: {httpGet: {path: /healthz}, timeoutSeconds: 3, failureThreshold: 3}'
    hints:
      - *start
      - Look at the pod's restarts, and at the events just before each one. Who stops the container?
      - when: probe-fails
        say: A busy `web` answers `/` with 503, and always answers `/healthz`. One missed probe should not be fatal, either.
      - *room
      - *traffic
    check: *scales
    right:
      - why: a probe that only connects
        run: |
          kubectl patch deployment web --type=json \
            -p '[{op: replace, path: /spec/template/spec/containers/0/livenessProbe, value: {tcpSocket: {port: http}}}]'
    wrong:
      - why: deleting the probe
        run: "kubectl patch deployment web --type=json -p '[{op: remove, path: /spec/template/spec/containers/0/livenessProbe}]'"
        reason: probe-removed
      - { why: a new pod, run: kubectl delete pod -l app=web, reason: probe-fails }
      - {
          why: a load that is light enough for the probe,
          run: "scalelab load 300 --url http://web --rate 3",
          reason: probe-fails,
        }

  - id: legal
    title: Ticket from Legal
    xp: 20
    text: ticket.md
    shuffle: true
    discreet: true
    only: [kind]
    setup: ./spoilers/stage.sh kubelet-trust
    retry: ./load.sh
    look: *look
    solution: |
      kubectl -n kube-system patch deployment metrics-server --type=json \
        -p '[{op: add, path: /spec/template/spec/containers/0/args/-, value: --kubelet-insecure-tls}]'
    hints:
      - *start
      - when: [kubelet-untrusted, metrics-broken]
        say: The API is there and has no figures. Is metrics-server's pod in `kube-system` Ready, and what is in its log?
      - *room
      - *traffic
    check: { all: [*whole, metricsRepaired: deployment/web] }
    wrong:
      - why: restarting metrics-server
        run: kubectl -n kube-system rollout restart deployment/metrics-server
        reason: kubelet-untrusted

  - id: handover
    title: Handover
    setup: ./spoilers/clear.sh
    quiz:
      ask: An HPA shows <unknown>/50%, and kubectl top pods has figures for its pods. What can you rule out?
      options:
        - say: A container with no CPU request
          because: kubectl top shows usage, which needs no request. Only the HPA's percentage does.
        - say: A broken metrics API
          right: true
          because: kubectl top reads the same API as the HPA, so go on to the requests.
        - say: A second HPA on the same pods
          because: Both would stop with AmbiguousSelector, while the samples keep coming.
        - say: A misspelt scaleTargetRef
          because: The HPA would fail to get the scale before it asked for any metric.
