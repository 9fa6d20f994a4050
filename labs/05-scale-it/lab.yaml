format: 1
title: Scale it
goal: Put an app under load, and watch an HPA grow it, cap it at {{max}} pods and shrink it again.
minutes: 15
namespace: hello
addons: [metrics-server]
values: { min: 1, max: 4, cpu: 50, window: 30 }
recap: recap.md

steps:
  - id: cluster
    title: A cluster
    xp: 5
    text: cluster.md
    look: [kubectl get nodes, kubectl cluster-info]
    check: { nodeReady: true }

  - id: metrics
    title: Metrics
    xp: 10
    text: metrics.md
    solution: kubectl apply -f metrics-server.yaml
    look: [kubectl get apiservice v1beta1.metrics.k8s.io, kubectl top nodes]
    edit: metrics-server.yaml
    only: [kind, embedded]
    check: { metricsServed: true }
    hints:
      - { when: no-metrics-api, say: "A new cluster has no metrics API. Applying `metrics-server.yaml` adds one." }
      - {
          when: metrics-starting,
          say: "metrics-server must start and take a sample first. Until then `kubectl top` fails.",
        }

  - id: app
    title: The app
    xp: 5
    text: app.md
    solution: kubectl apply -f app.yaml
    look: [kubectl get pods -l app=hello, kubectl get service hello]
    edit: app.yaml
    check: { serving: deployment/hello }
    hints:
      - "`kubectl describe pods -l app=hello` ends with events that say what each pod is waiting for."
      - {
          when: no-request,
          say: "The HPA divides by `resources.requests.cpu`. Put it back in `app.yaml`, and apply again.",
        }
      - {
          when: [no-service, wrong-selector, wrong-port],
          say: "The Service must select the pods' labels, and name their port.",
        }
    wrong:
      - { why: an app with no CPU request, run: ./wrong/no-request.sh, reason: no-request }

  - id: hpa
    title: The HPA
    xp: 15
    text: hpa.md
    solution: kubectl apply -f hpa.yaml
    look: [kubectl get hpa, kubectl describe hpa]
    edit: hpa.yaml
    check: { autoscaled: deployment/hello }
    hints:
      - "`kubectl describe hpa` shows the settings in force and, under Conditions, what stops them working."
      - { when: no-reading-yet, say: "`<unknown>` is normal at first: the HPA is waiting for a sample of the new pod." }
      - when: wrong-window
        say: "`kubectl autoscale` cannot set the window. It is `behavior.scaleDown.stabilizationWindowSeconds` in `hpa.yaml`."
      - {
          when: two-autoscalers,
          say: "Two HPAs on the same pods both stop. List them with `kubectl get hpa`, and delete one.",
        }
    wrong:
      - why: the default five-minute window
        run: kubectl autoscale deployment hello --min=1 --max=4 --cpu=50%
        reason: wrong-window

  - id: load
    title: Load
    xp: 5
    text: load.md
    solution: ./load.sh 300
    look: [kubectl logs -l scalelab.dev/role=load --tail=3]
    check: { underLoad: deployment/hello }
    hints:
      - The load counts once the app's own pods report requests. The generator's log shows what it sent, and what was served.
      - { when: load-missed, say: "The requests go somewhere else. Compare their URL with `kubectl get service`." }

  - id: scaled-up
    title: Scaled up
    xp: 20
    text: scaled-up.md
    look: [kubectl get pods -l app=hello -w, kubectl top pods, kubectl get hpa]
    retry: ./load.sh 300
    check: { scaledUp: deployment/hello }
    hints:
      - "Compare the two figures under TARGETS in `kubectl get hpa`. Pods come once the first is over a tenth above the second."
      - {
          when: [by-hand, by-bounds],
          say: "The count has to rise because of CPU. Let it fall to {{min}}, and send load again.",
        }
      - {
          when: [no-load, load-too-short],
          say: "CPU takes a while to reach the HPA, so keep the load on until the pods come.",
        }
    wrong:
      - { why: doing nothing, from: hpa, run: "true", reason: no-autoscaler }
      - { why: scaling by hand with no HPA, from: hpa, run: ./wrong/up-by-hand.sh, reason: by-hand }
      - { why: scaling by hand ahead of the HPA, run: ./wrong/up-by-hand.sh, reason: by-hand }
      - { why: raising the minimum, run: ./wrong/raise-min.sh, reason: by-bounds }
      - { why: load that never reaches the app, run: ./wrong/misspelt-service.sh, reason: load-missed }

  - id: bounded
    title: Bounded
    xp: 20
    text: bounded.md
    look: [kubectl describe hpa, kubectl top pods]
    retry: ./load.sh 300
    after: [scaled-up]
    check: { boundedAtMax: deployment/hello }
    hints:
      - "Look for `ScalingLimited` with the reason `TooManyReplicas` in `kubectl describe hpa`."
      - {
          when: load-too-weak,
          say: "{{max}} pods must still be above {{cpu}}%. The default rate of `load.sh` is enough.",
        }
      - {
          when: [wrong-max, min-equals-max],
          say: "Apply `hpa.yaml` with `minReplicas: {{min}}` and `maxReplicas: {{max}}`.",
        }
    wrong:
      - { why: min equal to max, from: hpa, run: ./wrong/min-equals-max.sh, reason: min-equals-max }
      - { why: a max of 10, from: hpa, run: ./wrong/max-of-10.sh, reason: wrong-max }
      - { why: load too weak to want more than max, run: ./load.sh 300 --rate 11, reason: load-too-weak }

  - id: scaled-down
    title: Scaled down
    xp: 25
    text: scaled-down.md
    solution: ./load.sh stop
    look: [kubectl get hpa -w]
    retry: ./load.sh 90
    after: [scaled-up]
    check: { scaledDown: deployment/hello }
    hints:
      - The count falls {{window}} s after the last high recommendation, and those go on until the metrics show the lull.
      - { when: loaded, say: "The load is still on. `./load.sh stop` ends it." }
      - { when: in-window, say: "There is nothing to do. `kubectl describe hpa` says `ScaleDownStabilized` meanwhile." }
      - {
          when: [by-hand, by-bounds],
          say: "Only a fall that the HPA makes counts. Send load again, stop it, and wait.",
        }
    wrong:
      - { why: a window of 0, run: ./wrong/window-of-0.sh, reason: wrong-window }
      - { why: deleting the HPA at the peak and scaling down by hand, run: ./wrong/down-by-hand.sh, reason: by-hand }
      - { why: lowering the maximum, run: ./wrong/lower-max.sh, reason: by-bounds }
      - { why: scaling to 0, run: kubectl scale deployment hello --replicas=0, reason: zero-replicas }
      - { why: deleting the Deployment, run: kubectl delete deployment hello, reason: workload-deleted }

  - id: clean-up
    title: Clean up
    xp: 5
    text: clean-up.md
    solution: kubectl delete --ignore-not-found -f hpa.yaml -f app.yaml
    after: [bounded, scaled-down]
    check: { cleanedUp: deployment/hello }
    hints:
      - {
          when: left-over,
          say: "Deleting an HPA leaves its pods, and deleting a Deployment leaves its HPA. See `kubectl get all`.",
        }

right:
  - { why: other commands and names in another order, run: ./right/imperative.sh }
  - { why: a right answer after two mistakes, from: hpa, run: ./right/after-mistakes.sh }
