format: 1
title: The ticket sale
goal: Keep an airline's search up through a tenfold spike, without paying for the peak all night.
minutes: 25
namespace: airline
addons: [metrics-server]
challenge: true
alone: true
values: { drops: 5, pods: 4, podMillicores: 80, calmWeight: 30, costMs: 20, startSeconds: 5 }

steps:
  - id: sale
    title: The sale
    xp: 60
    setup: |
      scalelab load stop
      kubectl apply -f metrics-server.yaml -f app.yaml -f hpa.yaml
      kubectl rollout status deployment search --timeout=180s
      for _ in $(seq 180); do kubectl top pods -l app=search 2>/dev/null && exit; sleep 1; done
      kubectl top pods -l app=search
    solution: |
      sed -e 's/minReplicas: .*/minReplicas: 2/' -e 's/Utilization: .*/Utilization: 35/' hpa.yaml | kubectl apply -f -
      ./sale.sh
    look: [kubectl get hpa search -w, kubectl get pods -l app=search, kubectl top pods -l app=search]
    retry: ./sale.sh
    edit: hpa.yaml
    check:
      withinBudget: { of: deployment/search, traffic: "2x1,2-20x1.5,20x2.5" }
    hints:
      - {
          when: no-load,
          say: "Play the sale once as things are, and watch CPU and the count. A failed try costs nothing.",
        }
      - when: too-many-drops
        say: A pod's limit equals its request, so CPU never reads much over 100%, however many searches are dropped. How much can the HPA add in one round?
      - when: [too-costly, head-start]
        say: Most of the bill is the calm before the sale. Pods that only the peak needs must not run then.
      - when: [app-changed, no-limit, ready-too-soon]
        say: The program, its arguments and its probe are right as they came. Change how many pods run, and when.
      - The target is also the headroom. At 50%, traffic can double before a search is dropped, and new pods need that time to start.
      - One round multiplies the count by at most 100 ÷ target. Try a target near 35%, and a minimum of 2 to carry the start of the rush.
    wrong:
      - { why: a fixed large fleet, run: ./wrong/fixed-fleet.sh 10, reason: too-costly }
      - { why: a 90% target, run: kubectl apply -f hpa.yaml && ./sale.sh, reason: too-many-drops }
      - { why: one giant pod, run: ./wrong/giant-pod.sh, reason: too-costly }
      - { why: a cheaper app, run: ./wrong/cheaper-app.sh, reason: app-changed }
      - { why: a gentler sale, run: "scalelab traffic 2x1,2-4x1.5,4x2.5 --url http://search", reason: wrong-traffic }
    right:
      - { why: no HPA and scaling by hand as the sale opens, run: ./right/on-cue.sh }

  - id: clean-up
    title: Clean up
    xp: 5
    solution: scalelab load stop && kubectl delete --ignore-not-found -f hpa.yaml -f app.yaml
    after: [sale]
    check: { cleanedUp: deployment/search }
    wrong:
      - { why: deleting only the HPA, from: sale, run: kubectl delete hpa search }
