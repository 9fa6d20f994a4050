format: 1
title: Queue worker
goal: Scale a worker that CPU cannot see on the depth of its queue, until the backlog is gone.
minutes: 15
namespace: orders
addons: [metrics-server, metrics-adapter]
challenge: true
values: { min: 1, max: 5, perWorker: 10, backlog: 30 }

steps:
  - id: backlog
    title: A backlog
    xp: 10
    # The adapter registers APIServices, which belong to the whole cluster.
    only: &own [kind, embedded]
    setup: |
      kubectl apply -f metrics-server.yaml -f metrics-adapter.yaml -f app.yaml -f hpa.yaml
      kubectl wait --for=condition=Available --timeout=180s deployment/queue deployment/worker \
        apiservice/v1beta1.metrics.k8s.io apiservice/v1beta1.external.metrics.k8s.io apiservice/v1beta2.custom.metrics.k8s.io
    solution: ./fill.sh
    look: [kubectl logs deployment/queue --tail=5, kubectl get hpa]
    hints: ["Run `./fill.sh` in the lab's shell."]
    check: { backlogged: deployment/worker }
    wrong:
      - {
          why: a trickle that one worker keeps up with,
          run: scalelab load 2 --url http://queue --rate 1,
          reason: backlog-too-small,
        }

  - id: hpa
    title: The right signal
    xp: 25
    only: *own
    edit: hpa.yaml
    look:
      - kubectl get apiservice v1beta1.external.metrics.k8s.io
      - kubectl get --raw /apis/external.metrics.k8s.io/v1beta1/namespaces/orders/queue_depth
      - kubectl explain hpa.spec.metrics.external --recursive
    solution: |
      kubectl patch hpa worker --type=merge -p '
      spec:
        metrics:
          - type: External
            external:
              metric: {name: queue_depth}
              target: {type: AverageValue, averageValue: "{{perWorker}}"}'
    hints:
      - {
          when: metric-missing,
          say: "The depth belongs to no pod of the worker, so its `type` is `External`. Edit `hpa.yaml`, and apply it.",
        }
      - {
          when: metric-missing,
          say: "Under `external` go `metric.name`, which is `metricName` in the API's answer, and a `target`.",
        }
      - {
          when: [metric-missing, wrong-target],
          say: "`Value` compares the whole depth with the target. `AverageValue`, with `averageValue`, first shares it among the pods.",
        }
      - {
          when: wrong-series,
          say: "A selector picks series by their `metricLabels`, not pods by theirs. With one queue you need none.",
        }
      - { when: two-autoscalers, say: "The CPU HPA is still there. One workload takes one HPA." }
    check:
      scalesOn:
        of: deployment/worker
        metrics: &depth
          - { type: External, name: queue_depth, labels: { queue: orders }, averageValue: "{{perWorker}}" }
    wrong:
      - { why: a target for the whole queue, run: ./wrong/whole-value.sh, reason: wrong-target }

  - id: drain
    title: Drain it
    xp: 35
    only: *own
    solution: ./fill.sh
    retry: ./fill.sh
    look: [kubectl get hpa -w, kubectl logs deployment/queue --tail=5]
    after: hpa
    hints:
      - { when: no-backlog, say: "The HPA needs a backlog to see. Run `./fill.sh`, and leave the rest to it." }
      - {
          when: [by-hand, by-bounds],
          say: "Pods that you added prove nothing about the HPA. Put `minReplicas` back to {{min}}, wait until the count is there, and run `./fill.sh`.",
        }
      - {
          when: queue-lost,
          say: "This queue keeps its jobs in memory. A restart makes the depth 0, and no order is sent.",
        }
    check: { drained: { of: deployment/worker, metrics: *depth } }
    right:
      - { why: "a new HPA that keeps CPU, selects the series and has no window", from: hpa, run: ./right/beside-cpu.sh }
    wrong:
      - { why: restarting the queue, run: ./wrong/restart-queue.sh, reason: queue-lost }
      - { why: scaling by hand, from: hpa, run: ./wrong/by-hand.sh, reason: by-hand }
      - {
          why: raising the minimum,
          from: hpa,
          run: 'kubectl patch hpa worker -p ''{"spec":{"minReplicas":4}}''',
          reason: by-bounds,
        }

  - id: who-serves
    title: In production
    quiz:
      ask: Orders arrive through RabbitMQ, and none come at night. You want no workers at all then. What do you install?
      options:
        - say: prometheus-adapter
          because: It can serve the depth, but an HPA on its own keeps at least one pod, unless an alpha feature gate is on.
        - say: KEDA
          right: true
          because: It reads the broker, moves the workload between 0 and 1 itself, and leaves the rest to an HPA that it creates.
        - say: A second metrics-server
          because: metrics-server serves only CPU and memory, and an API has only one APIService.
        - say: The Vertical Pod Autoscaler
          because: It changes what a pod requests, never how many pods there are.

  - id: arithmetic
    title: The arithmetic
    setup: '[ "$SCALELAB_BACKEND" = existing ] || kubectl delete hpa,deployment,service,pod --all --wait=false'
    quiz:
      ask: "2 workers are Ready and 40 jobs wait. How many pods does `Value: 10` ask for, and how many `AverageValue: 10`?"
      options:
        - say: 4 with either
          because: They agree only while there is one pod. Value multiplies its ratio by the Ready pods.
        - say: 4 with Value, 8 with AverageValue
          because: It is AverageValue that divides the depth among the pods, so it asks for 40 ÷ 10 whatever the count.
        - say: 8 with Value, 4 with AverageValue
          right: true
          because: Value gives 2 × 40 ÷ 10, and multiplies again on every pass while the backlog lasts. AverageValue gives 40 ÷ 10.
