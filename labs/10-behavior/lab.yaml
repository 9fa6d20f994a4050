format: 1
title: Behavior
goal: Stop one workload from flapping, another from chasing bursts, and limit the ramp of a third.
minutes: 25
namespace: behavior
addons: [metrics-server]
challenge: true
values: { min: 1, max: 4, cpu: 50, shrinkWithin: 600, growWithin: 240, pods: 3, percent: 200, period: 15, reach: 6 }

steps:
  - id: flapping
    title: Stop the flapping
    xp: 25
    setup: |
      scalelab load stop
      kubectl apply -f metrics-server.yaml -f apps.yaml -f shop.yaml -f feed.yaml -f api.yaml
      for _ in $(seq 180); do
        [ "$(kubectl top pods -l 'app in (shop, feed, api)' --no-headers 2>/dev/null | wc -l)" -ge 3 ] && exit
        sleep 1
      done
      echo 'The three apps have no metrics after three minutes.' && kubectl get pods && exit 1
    solution: |
      kubectl patch hpa shop -p 'spec: {behavior: {scaleDown: {stabilizationWindowSeconds: 180}}}'
      ./play.sh shop
    look: [kubectl get hpa shop -w, kubectl describe hpa shop, kubectl explain hpa.spec.behavior --recursive]
    retry: ./play.sh shop
    edit: shop.yaml
    check:
      noFlapping: { of: deployment/shop, traffic: "12x0.8,1x1.2", waves: 2 }
    hints:
      - { when: no-load, say: "Play the waves once as things are, and watch the count." }
      - when: [min-equals-max, wrong-min, wrong-max, wrong-target, never-shrinks]
        say: That ends the flapping by paying for idle pods. Change only how long the HPA waits before it lets them go.
      - Before it removes pods, the HPA looks back over a window and takes the highest recommendation in it.
      - Make `behavior.scaleDown.stabilizationWindowSeconds` longer than a lull. Three minutes covers one on any cluster.
    wrong:
      - { why: a window of 0, run: kubectl apply -f shop.yaml && ./play.sh shop, reason: flapping }
      - why: never scaling down
        run: "kubectl patch hpa shop -p 'spec: {behavior: {scaleDown: {selectPolicy: Disabled}}}'"
        reason: never-shrinks
      - { why: raising the minimum, run: "kubectl patch hpa shop -p 'spec: {minReplicas: 3}'", reason: wrong-min }
    right:
      - why: a new HPA with no behavior, and so the default window
        run: |
          kubectl delete hpa shop
          kubectl autoscale deployment shop --name=calm --min=1 --max=4 --cpu=50%
          ./play.sh shop

  - id: burst
    title: Let a burst pass
    xp: 20
    solution: |
      kubectl patch hpa feed -p 'spec: {behavior: {scaleUp: {stabilizationWindowSeconds: 180}}}'
      ./play.sh feed
    look: [kubectl get hpa feed -w, kubectl describe hpa feed]
    retry: ./play.sh feed
    edit: feed.yaml
    check:
      ignoresBurst: { of: deployment/feed, traffic: "1x0.3,12x0.8,1x1" }
    hints:
      - when: [scale-up-disabled, never-grows]
        say: Load that lasts must still get its pods. Delay the rise, and do not forbid it.
      - Each direction has a window of its own. Upwards it is 0 by default, and the HPA takes the lowest recommendation in it.
      - Make `behavior.scaleUp.stabilizationWindowSeconds` longer than the burst and its trail in the metrics. Three minutes will do.
    wrong:
      - why: a longer window in the wrong direction
        from: flapping
        run: "./wrong/with.sh feed '{behavior: {scaleDown: {stabilizationWindowSeconds: 180}}}'"
        reason: chased-burst

  - id: ramp
    title: Limit the ramp
    xp: 30
    solution: |
      kubectl patch hpa api -p 'spec: {behavior: {scaleUp: {selectPolicy: Min, policies: [
        {type: Pods, value: {{pods}}, periodSeconds: {{period}} },
        {type: Percent, value: {{percent}}, periodSeconds: {{period}} }]}}}'
      ./play.sh api
    look: [kubectl get hpa api -w, kubectl get hpa api -o yaml]
    retry: ./play.sh api
    edit: api.yaml
    check:
      rampLimited: { of: deployment/api, traffic: "1x0.2,12x4", max: 8 }
    hints:
      - when: too-slow
        say: The limits are ceilings that you may touch. A smaller value, a longer period or a window only costs time.
      - "`behavior.scaleUp.policies` is a list. Each has a `type` (Pods or Percent), a `value` and a `periodSeconds`."
      - With two policies the HPA follows the one that allows more, unless `selectPolicy` says otherwise.
      - "Give a Pods policy of {{pods}} and a Percent policy of {{percent}}, both per {{period}} s, and `selectPolicy: Min`."
    wrong:
      - why: both policies without selectPolicy
        from: flapping
        run: |
          ./wrong/with.sh api '{behavior: {scaleUp: {policies: [
            {type: Pods, value: 3, periodSeconds: 15}, {type: Percent, value: 200, periodSeconds: 15}]}}}'
        reason: too-fast
      - why: only the Percent policy
        from: flapping
        run: "./wrong/with.sh api '{behavior: {scaleUp: {policies: [{type: Percent, value: 200, periodSeconds: 15}]}}}'"
        reason: too-fast

  - id: defaults
    title: The default ramp
    quiz:
      ask: An HPA has no behavior, and its one pod suddenly needs to be twenty. It would go 1, 4, 8, 16. You add only a scale-down window. How does it climb now?
      options:
        - say: 1, 4, 8, 16, as before
          because: Any behavior makes the API server fill in both directions, and the default policies are not the old rule of doubling.
        - say: 1, 5, 10, 20
          right: true
          because: Any behavior brings the default scale-up policies, 4 pods or 100% per 15 s, whichever is more.
        - say: Straight to 20
          because: A direction that you leave out gets the default policies. It is not left unlimited.
        - say: By 4 pods every second
          because: A policy counts over its periodSeconds, which is 15 by default.
