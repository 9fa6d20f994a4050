format: 1
title: Many metrics
goal: Give one HPA four metrics, see which one decides, and repair it when one breaks.
minutes: 30
namespace: shop
addons: [metrics-server, metrics-adapter]
challenge: true
values: { min: 1, max: 4, podCpu: 70, webCpu: 60, memory: 80, rate: 5 }

steps:
  - id: combine
    title: Four metrics
    xp: 30
    # The adapter registers APIServices, which belong to the whole cluster.
    only: &own [kind, embedded]
    setup: |
      kubectl apply -f metrics-server.yaml -f metrics-adapter.yaml -f app.yaml -f hpa.yaml
      kubectl wait --for=condition=Available --timeout=180s deployment/shop \
        apiservice/v1beta1.metrics.k8s.io apiservice/v1beta1.external.metrics.k8s.io apiservice/v1beta2.custom.metrics.k8s.io
    edit: hpa.yaml
    look:
      - kubectl explain hpa.spec.metrics --recursive
      - kubectl get --raw '/apis/custom.metrics.k8s.io/v1beta2/namespaces/shop/pods/*/requests_per_second'
      - kubectl describe hpa
    solution: |
      kubectl set resources deployment shop -c logs --requests=memory=64Mi
      kubectl patch hpa shop --type=merge -p '
      spec:
        metrics:
          - type: Resource
            resource: {name: cpu, target: {type: Utilization, averageUtilization: {{podCpu}} }}
          - type: ContainerResource
            containerResource: {name: cpu, container: web, target: {type: Utilization, averageUtilization: {{webCpu}} }}
          - type: Resource
            resource: {name: memory, target: {type: Utilization, averageUtilization: {{memory}} }}
          - type: Pods
            pods: {metric: {name: requests_per_second}, target: {type: AverageValue, averageValue: {{rate}} }}'
    hints:
      - {
          when: metric-missing,
          say: "Add three entries to `metrics` in `hpa.yaml`, and apply it. Each has a `type`, and a field of the same name that starts in lower case.",
        }
      - {
          when: metric-missing,
          say: "`containerResource` is `resource` with a `container` beside `name`. `pods` has `metric.name`, and a target of type `AverageValue`.",
        }
      - {
          when: no-request,
          say: "A percentage of the pod's memory needs a memory request on every container. Look at the second one in `app.yaml`.",
        }
      - { when: no-request, say: "Let the container `logs` request 64Mi, and apply `app.yaml`." }
      - {
          when: wrong-target,
          say: "Resources take `averageUtilization`, a percentage. A Pods metric has no request, so it takes `averageValue`.",
        }
    check:
      scalesOn:
        of: deployment/shop
        metrics: &all
          - { type: Pods, name: requests_per_second, labels: { app: shop }, averageValue: "{{rate}}" }
          - { type: Resource, name: cpu, averageUtilization: "{{podCpu}}" }
          - { type: ContainerResource, name: cpu, container: web, averageUtilization: "{{webCpu}}" }
          - { type: Resource, name: memory, averageUtilization: "{{memory}}" }
    right:
      - { why: "amounts for percentages, a limit for the request, and a new HPA", run: ./right/by-amounts.sh }
    wrong:
      - { why: a sidecar with no memory request, run: ./wrong/no-memory-request.sh, reason: no-request }

  - id: largest
    title: The largest wins
    xp: 20
    only: *own
    solution: ./load.sh 300
    retry: ./load.sh 300
    look: [kubectl describe hpa, kubectl top pods --containers]
    after: combine
    hints:
      - { when: [no-load, load-too-short, load-too-weak], say: "Run `./load.sh 300`, and leave the count to the HPA." }
      - {
          when: [by-hand, by-bounds, no-room],
          say: "Run `./load.sh stop`, wait until the count has fallen, and start the load again.",
        }
    check: { largestWins: { of: deployment/shop, metrics: *all } }
    wrong:
      - { why: scaling by hand, from: combine, run: ./wrong/by-hand.sh, reason: by-hand }

  - id: stuck
    title: Stuck at the top
    xp: 30
    only: *own
    discreet: true
    setup: ./incident.sh
    retry: ./incident.sh
    look: [kubectl describe hpa, kubectl get --raw /apis/custom.metrics.k8s.io/v1beta2]
    solution: |
      kubectl patch hpa shop --type=json \
        -p '[{"op": "replace", "path": "/spec/metrics/3/pods/metric/name", "value": "requests_per_second"}]'
    hints:
      - "Read the condition `ScalingActive` in `kubectl describe hpa`. Which metric shows `<unknown>`?"
      - { when: metric-missing, say: "Compare that metric's name with what the adapter lists, letter by letter." }
      - {
          when: [metric-dropped, by-hand, by-bounds, not-blocked],
          say: "The count must fall with all four metrics in place. `./incident.sh` brings the fault back.",
        }
    check: { unblocked: { of: deployment/shop, metrics: *all } }
    wrong:
      - { why: deleting the broken metric, run: ./wrong/drop-the-metric.sh, reason: metric-dropped }

  - id: memory
    title: Memory stays
    xp: 20
    only: *own
    after: stuck
    look: [kubectl top pods, kubectl describe hpa]
    solution: |
      kubectl patch hpa shop --type=merge -p '
      spec:
        metrics:
          - type: Resource
            resource: {name: memory, target: {type: Utilization, averageUtilization: 5}}'
    hints:
      - {
          when: memory-under-target,
          say: "`kubectl describe hpa` shows the percentage that idle pods use. Set the memory metric's `averageUtilization` to 5.",
        }
      - {
          when: [by-hand, by-bounds, no-room],
          say: "Put the target back to {{memory}} and `minReplicas` to {{min}}, wait until the count has fallen, and lower only the target.",
        }
    check: { memoryStays: deployment/shop }
    wrong:
      - { why: raising the minimum, run: ./wrong/raise-min.sh, reason: by-bounds }

  - id: too-much-memory
    title: What memory needs
    quiz:
      ask: Every pod of a service holds a 900Mi cache, of a 1Gi request, at any traffic. Its HPA aims at 70% memory and sits at its maximum. What helps?
      options:
        - say: A higher maxReplicas
          because: Each new pod loads its own cache and is at 88% too, so the HPA climbs to the new maximum.
        - say: Scale on traffic, and size the memory request for the cache
          right: true
          because: More pods share out traffic, and not a cache. The size of a pod is what the VPA recommends.
        - say: A shorter scale-down window
          because: The window holds old recommendations. Here every new one is high as well.

  - id: review-formula
    title: "Interview: the formula"
    setup: '[ "$SCALELAB_BACKEND" = existing ] || kubectl delete hpa,deployment,service,pod --all --wait=false'
    quiz:
      ask: '"Four pods each use 180m. They request 200m, with a limit of 1 CPU, and the target is 60%. What happens?"'
      options:
        - {
            say: "It goes to 2, as they use 18%",
            because: The limit plays no part. Utilization is a share of the request.,
          }
        - { say: It goes to 6, right: true, because: "180m of 200m is 90%, and ceil(4 × 90 ÷ 60) is 6." }
        - {
            say: It goes to 5,
            because: "The HPA does not add one pod at a time. It works out the whole count, ceil(4 × 90 ÷ 60).",
          }
        - { say: The pods get a larger request, because: An HPA only writes a replica count. }

  - id: review-unknown
    title: "Interview: <unknown>"
    quiz:
      ask: '"An HPA has shown <unknown>/50% since this morning''s release, and kubectl top pods works. Where do you look first?"'
      options:
        - { say: At metrics-server's log, because: "kubectl top reads the same API, so the samples are there." }
        - {
            say: At the nodes' free CPU,
            because: "A full cluster leaves pods Pending. The running ones are still measured.",
          }
        - say: At the CPU request of every container
          right: true
          because: One new sidecar with no request fails the whole metric, and the HPA's ScalingActive condition names it.

  - id: review-window
    title: "Interview: the way down"
    quiz:
      ask: '"Traffic ended two minutes ago, CPU is at 3%, and ten pods remain. The HPA has no behavior. Is it broken?"'
      options:
        - say: No, it keeps the highest recommendation of the last five minutes
          right: true
          because: That is the default scale-down window. The count falls when the last high recommendation has left it.
        - {
            say: "No, it sleeps for five minutes after each change",
            because: "It goes on every 15 s, and would add pods at once. The window only looks back.",
          }
        - {
            say: "Yes, it should have acted within 15 s",
            because: "It has recommended fewer pods since then, and the window outvotes that.",
          }

  - id: review-spike
    title: "Interview: a spike"
    quiz:
      ask: '"At noon a sale multiplies traffic by ten within seconds. Pods take a minute to start. How do you avoid dropping requests?"'
      options:
        - {
            say: Raise maxReplicas,
            because: "That allows more pods later. The requests are lost before any new pod is Ready.",
          }
        - { say: Raise the target to 90%, because: "That leaves less headroom, and the HPA reacts later." }
        - say: Raise minReplicas before noon, and keep headroom
          right: true
          because: An HPA reacts after a sample, a sync and a start-up. Only pods that are already there serve that time.

  - id: review-pending
    title: "Interview: Pending"
    quiz:
      ask: '"The HPA asks for 12 pods. Seven run, and five are Pending with Insufficient cpu. Whose job is it now?"'
      options:
        - {
            say: "The HPA's, which will shrink the pods",
            because: "It resizes nothing. It wrote 12, and its job is done.",
          }
        - say: A node autoscaler's, or yours
          right: true
          because: The scheduler places pods by their requests. It takes another node, or smaller requests.
        - {
            say: "The VPA's, on CPU",
            because: "It would move the request that the HPA divides by, and the two would fight.",
          }

  - id: review-fight
    title: "Interview: two writers"
    quiz:
      ask: '"On every release the count drops from 9 to 3, and then climbs back. Why?"'
      options:
        - say: "The Deployment's manifest says replicas: 3"
          right: true
          because: Each apply overwrites the HPA's count. Leave replicas out of a manifest that an HPA scales.
        - { say: The HPA starts again after a rollout, because: It keeps its history and reads the count as it is. }
        - {
            say: "New pods count as 0% CPU",
            because: "Unready pods count as 0% only to damp a rise. They never cause a fall that way.",
          }

  - id: review-flapping
    title: "Interview: flapping"
    quiz:
      ask: '"Load comes in bursts a minute apart, and the count follows each one up and down. You must still add pods at once. What do you set?"'
      options:
        - {
            say: A scale-up window of two minutes,
            because: "That takes the lowest recent recommendation, so the bursts get no pods.",
          }
        - {
            say: "scaleDown.selectPolicy: Disabled",
            because: "The flapping ends, and the count never comes down again.",
          }
        - say: A scale-down window longer than the pause
          right: true
          because: The last burst's recommendation then lasts until the next. A scale-down policy can soften the fall as well.

  - id: review-signals
    title: "Interview: many signals"
    quiz:
      ask: '"Six workers scale on CPU and on queue depth. The adapter is down. CPU first asks for 2 pods, and later for 9. What does the HPA do?"'
      options:
        - {
            say: "It goes to 2, then to 9",
            because: "The missing metric might have asked for more than 2, so the HPA does not go down.",
          }
        - {
            say: It stays at 6 both times,
            because: "A metric that works can still raise the count. Only a fall needs all of them.",
          }
        - say: It stays at 6, then goes to 9
          right: true
          because: The largest recommendation wins. An unknown one could not make that smaller than 9, but could make it larger than 2.
