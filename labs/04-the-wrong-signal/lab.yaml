format: 1
title: The wrong signal
goal: Find out why an HPA ignores a growing queue, and cure it.
minutes: 8
values: { target: 50, cpu: 15, workers: 4, pods: 11, peak: 25000 }

steps:
  - id: worker
    title: A worker falls behind
    sim:
      settings:
        &worker { work: queue, target: "{{target}}", minReplicas: "{{workers}}", startup: 30, backlogLimit: 200000 }

  - id: limit
    title: More CPU, perhaps
    sim:
      settings: *worker
      tune: [cpuLimit, maxReplicas]

  - id: cure
    title: Pick the cure
    quiz:
      ask: The queue grows while the workers sit at {{cpu}}% CPU. What should change?
      options:
        - say: Raise the CPU limit
          because: The workers wait on other systems, and do not use the CPU that they have.
        - say: Raise maxReplicas
          because: The HPA is nowhere near its maximum. It sees no reason to add a pod.
        - say: Scale on the length of the queue
          because: The backlog is the work that is waiting, so it grows exactly when workers are short.
          right: true
        - say: Scale on memory
          because: The jobs wait in the broker, so the workers' memory is as flat as their CPU.
    hints: ["Which figure moved when the spike came?"]

  - id: try
    title: Scale on the queue
    xp: 25
    sim:
      settings: *worker
      tune: [signal, queueTarget]
      budget: { finalBacklog: 0, peakBacklog: "{{peak}}", meanPods: "{{pods}}" }
      solution: { signal: queue }
    hints:
      - The queue target does nothing while the HPA still scales on CPU.
      - { when: too-many-pods, say: A very small queue per pod orders more workers than the spike needs. }
      - { when: backlog-too-high, say: "The more each pod may have waiting, the later the HPA adds one." }
    wrong:
      - { why: a queue target while still on CPU, answer: queueTarget=100, reason: backlog-left }
      - { why: a target so small that it overshoots, answer: signal=queue queueTarget=100, reason: too-many-pods }
      - { why: a target so large that jobs wait, answer: signal=queue queueTarget=2000, reason: backlog-too-high }
    right:
      - { why: a longer queue for fewer pods, answer: signal=queue queueTarget=600 }

  - id: keda
    title: Where the number comes from
    quiz:
      ask: You add a KEDA ScaledObject for the workers. What now takes them from 4 pods to 12?
      options:
        - say: KEDA itself, in place of an HPA
          because: KEDA scales only between 0 and 1 by itself. For the rest it creates an HPA.
        - say: An HPA, reading a metric that KEDA serves
          because: The formula, the tolerance and the window are the same. Only the signal is new.
          right: true
        - say: metrics-server, once it can reach the broker
          because: metrics-server reports CPU and memory, and scales nothing.
    hints: ["Follow the arrows in the lesson to the last box before the workers."]
