format: 1
title: My first lab
goal: Deploy an app, and scale it to {{pods}} pods.
values: { pods: 2 } # for this file and the lessons

steps:
  - id: deploy # its lesson is deploy.md
    solution: kubectl apply -f app.yaml
    look: [kubectl get pods]
    check: { of: deployment/web, eventually: self.status.readyReplicas >= 1 }

  - id: scale
    solution: kubectl scale deployment web --replicas={{pods}}
    check:
      of: deployment/web
      eventually:
        - { that: "self.spec.replicas == {{pods}}", reason: wrong-count }
        - self.status.readyReplicas == {{pods}}
    wrong:
      - { why: scaling to nothing, run: kubectl scale deployment web --replicas=0, reason: wrong-count }
