format: 1
title: My first lab
goal: Deploy an app, and scale it to {{pods}} pods.
steps:
  - id: deploy
    solution: kubectl apply -f app.yaml
    check: { serving: deployment/web }
values: { pods: 2 }
