format: 1
title: Roll it out
goal: Replace every pod of an app, and never have fewer than {{ready}} Ready.
values: { ready: 3, deadline: 60 }

steps:
  - id: deploy
    solution: kubectl apply -f app.yaml
    check: { of: deployment/web, eventually: "self.status.readyReplicas >= {{ready}}" }

  - id: update
    xp: 30
    look: [kubectl get pods -w]
    solution: |
      kubectl patch deployment web -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":"100%","maxUnavailable":0}}}}'
      kubectl rollout restart deployment web
    check:
      of: deployment/web
      expected: every pod is replaced within {{deadline}} s, with {{ready}} Ready throughout
      when: self.spec.template != oldSelf.spec.template
      always:
        - that: self.spec.template.spec.containers[0].readinessProbe.httpGet.path == "/healthz"
          reason: no-probe
          next: put the readiness probe back, because without it Ready means nothing
        - that: self.status.readyReplicas >= {{ready}}
          reason: dipped
          next: let the rollout end, change the strategy, and start another
      eventually: rolledOut(self)
      within: "{{deadline}}"
    wrong:
      - { why: keeping the strategy, run: kubectl rollout restart deployment web, reason: dipped }
      - why: the right strategy with no probe, so that cold pods look Ready
        run: |
          kubectl patch deployment web -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":"100%","maxUnavailable":0}},
            "template":{"spec":{"containers":[{"name":"web","readinessProbe":null}]}}}}'
        reason: no-probe
    right:
      - why: a spare pod in place of another strategy
        run: kubectl scale deploy web --replicas=4 && kubectl rollout status deploy web && kubectl rollout restart deploy web
