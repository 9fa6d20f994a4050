format: 1
title: No room
goal: Find out why an HPA's new pods stay Pending, make them fit, and scale a StatefulSet.
minutes: 20
namespace: no-room
addons: [metrics-server]
challenge: true
values: { pods: 4, least: 40m, cpu: 50 }

steps:
  - id: fit
    title: Make them fit
    xp: 30
    # It fills the node on purpose, which a shared cluster's other users would not thank us for.
    only: [kind, embedded]
    setup: ./setup/fill-the-node.sh
    solution: kubectl set resources deployment/render --requests=cpu=60m
    look:
      - kubectl get hpa,pods
      - kubectl get events --field-selector reason=FailedScheduling
      - kubectl describe nodes
      - kubectl top pods
    retry: scalelab load 1800 --url http://render --rate 16
    check:
      of: { app: deployment/render, hpa: hpa for deployment/render }
      expected: all {{pods}} pods that the HPA asks for are Ready, each with a CPU request of at least {{least}}
      passed: all {{pods}} pods of render fit on the node, and are Ready
      eventually:
        - that: hpa.spec.minReplicas == 1 && hpa.spec.maxReplicas == {{pods}}
          reason: wrong-bounds
          fails: true
          seen: the HPA's bounds were changed, which makes no room
          next: put them back to 1 and {{pods}}
        - that: app.spec.template.spec.containers.all(c, !quantity(c.resources.?requests.?cpu.orValue('0')).isLessThan(quantity('{{least}}')))
          reason: no-request
          fails: true
          seen: a pod reserves less CPU than it uses
          next: give it a request of at least {{least}}
        - that: "!has(app.spec.template.spec.nodeName)"
          reason: no-scheduler
          fails: true
          seen: the pods name their node, and so bypass the scheduler
          next: remove nodeName
        - {
            that: "app.spec.replicas == {{pods}}",
            reason: not-wanted,
            seen: the HPA is not asking for them,
            next: start the load again and wait,
          }
        - { that: rolledOut(app), reason: pending, seen: some are not Ready, next: find out what they are waiting for }
    hints:
      - { when: wrong-bounds, say: The HPA already wants more pods than there are. Its bounds are not the trouble. }
      - A Pending pod has no node. The scheduler says why in the pod's events.
      - The scheduler adds up requests, not use. Compare a pod's request with the node's allocatable CPU, and with what the pod really uses.
    wrong:
      - { why: raising the maximum, run: "kubectl patch hpa render -p 'spec: {maxReplicas: 10}'", reason: wrong-bounds }
      - { why: requesting nothing, run: kubectl set resources deployment/render --requests=cpu=0, reason: no-request }

  - id: pending
    title: What an HPA can do
    quiz:
      ask: Every node is full or tainted, and the HPA raises the count from 4 to 8. What does it do about the four pods that stay Pending?
      options:
        - say: It shrinks the pods' requests until they fit
          because: An HPA never edits the pod template. It writes one number.
        - say: It adds a node
          because: That is the work of a node autoscaler, which reacts to Pending pods.
        - say: It lets them tolerate the taint
          because: Taints, selectors and affinity are between the pod and the scheduler. The HPA overrides none of them.
        - say: Nothing
          right: true
          because: It only changes a count. Finding room is up to the scheduler, and making room is up to you.

  - id: placement
    title: Room, and still Pending
    xp: 20
    only: [kind, embedded]
    setup: |
      scalelab load stop
      kubectl delete hpa,service,deployment render --ignore-not-found
      kubectl label nodes --all scalelab.dev/disk-
      kubectl apply -f reports.yaml
    solution: "kubectl patch deployment reports -p 'spec: {template: {spec: {affinity: null}}}'"
    look: ["kubectl get hpa,pods", kubectl describe pods -l app=reports]
    edit: reports.yaml
    check:
      of: { app: deployment/reports, hpa: hpa for deployment/reports }
      expected: reports has the two Ready pods that its HPA asks for
      passed: both pods of reports have a node, and are Ready
      eventually:
        - {
            that: hpa.spec.minReplicas == 2,
            reason: wrong-bounds,
            fails: true,
            seen: the HPA's minimum was changed,
            next: put it back to 2,
          }
        - that: app.spec.replicas >= 2 && rolledOut(app)
          reason: pending
          seen: they are not Ready
          next: read why no node takes them
    hints:
      - The node has CPU to spare now. Read the scheduler's event again, word by word.
      - The pods insist on a node label that no node has. Change either side.
    wrong:
      - {
          why: the same cure as before,
          run: kubectl set resources deployment/reports --requests=cpu=10m,
          reason: pending,
        }
    right:
      - { why: labelling the node instead, run: kubectl label nodes --all scalelab.dev/disk=ssd }

  - id: stateful
    title: What can be scaled
    xp: 25
    only: [kind, embedded]
    setup: |
      kubectl delete -f reports.yaml --ignore-not-found
      kubectl apply -f ledger.yaml
      kubectl rollout status statefulset/ledger --timeout=180s
      scalelab load 1800 --url http://ledger --rate 12
    solution: |
      kubectl delete hpa collector
      kubectl autoscale statefulset ledger --min=1 --max=3 --cpu={{cpu}}%
    look: ["kubectl get statefulsets,daemonsets,hpa,pods", kubectl describe hpa]
    retry: scalelab load 1800 --url http://ledger --rate 12
    check:
      all:
        - scaledUp: statefulset/ledger
        - of: hpa
          expected: no HPA targets a DaemonSet
          passed: no HPA targets a DaemonSet
          eventually:
            that: self.all(hpa, hpa.spec.scaleTargetRef.kind != 'DaemonSet')
            reason: daemonset
            seen: one still does, and reports FailedGetScale
            next: delete it
    hints:
      - Describe the HPA that is there. What does AbleToScale say?
      - An HPA needs a scale subresource. A StatefulSet has one. A DaemonSet runs one pod a node, and has no count to set.
    wrong:
      - why: scaling by hand
        run: kubectl delete hpa collector && kubectl scale statefulset ledger --replicas=2
        reason: by-hand
      - { why: leaving the HPA on the DaemonSet, run: "true", reason: wrong-workload }

  - id: vpa
    title: Two autoscalers
    quiz:
      ask: A VerticalPodAutoscaler could have found the right request for you. Why not let it set CPU requests on a workload whose HPA targets CPU utilization?
      options:
        - say: The API server refuses the pair
          because: Nothing stops you from creating both.
        - say: Each undoes the other's measurement
          right: true
          because: The VPA moves the request, which is the HPA's denominator, and the HPA moves the use per pod, which is the VPA's input. Let the VPA only recommend, or scale on another metric.
        - say: A VPA also changes the replica count
          because: It never does. It changes the size of each pod.

  - id: clean-up
    title: Clean up
    xp: 5
    only: [kind, embedded]
    solution: |
      scalelab load stop
      kubectl delete hpa --all
      kubectl delete -f ledger.yaml --ignore-not-found
    after: stateful
    check: { cleanedUp: statefulset/ledger }
    wrong:
      - { why: leaving the load running, run: kubectl delete statefulset ledger, reason: left-over }
