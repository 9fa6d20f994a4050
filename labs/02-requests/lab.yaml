format: 1
title: Requests
goal: Steer an HPA without touching its load, by changing the CPU request.
minutes: 8
values: { pods: 4, usage: 80m, target: 80, request: 100m }

steps:
  - id: percent
    title: Percent of what
    xp: 5

  - id: shrink
    title: Make it shrink
    request: { pods: "{{pods}}", usage: "{{usage}}", target: "{{target}}", start: "{{request}}", goal: shrinks }
    hints:
      - The HPA removes pods when they look idle. Which way must the request move for {{usage}} to look small?
      - { when: grows, say: A smaller request makes the same use a larger share. Go the other way. }
    wrong:
      - { why: a smaller request, answer: 50m, reason: grows }
      - { why: a change within the tolerance, answer: 110m, reason: holds }
      - { why: millicores without their m, answer: 500, reason: unreadable }
    right:
      - { why: five times the request, answer: 500m }
      - { why: the same in cores, answer: 0.5 }

  - id: grow
    title: Make it grow
    request: { pods: "{{pods}}", usage: "{{usage}}", target: "{{target}}", start: "{{request}}", goal: grows }
    hints: ["Use may exceed the request, so the percentage can pass 100."]
    wrong:
      - { why: a larger request, answer: 500m, reason: shrinks }
      - { why: no request at all, answer: none, reason: stalls }
    right:
      - { why: half the request, answer: 50m }

  - id: limits
    title: Limits and nodes
    quiz:
      ask: A pod uses 80m. It has a request of 100m and a limit of 400m, on a node with 4 cores. What does the HPA read?
      options:
        - say: 2%
          because: That is its share of the node, which the HPA never looks at.
        - say: 20%
          because: That is its share of the limit. A limit throttles a container, and is no part of this sum.
        - say: 80%
          because: 80m used of 100m requested. Any other limit or node gives the same figure.
          right: true
        - say: 25%
          because: That is the request over the limit, and leaves out what the pod uses.
    hints: ["Only two of the four numbers matter."]

  - id: none
    title: Make it blind
    request: { pods: "{{pods}}", usage: "{{usage}}", target: "{{target}}", start: "{{request}}", goal: stalls }
    hints: ["Keep going left, past the smallest request."]
    wrong:
      - { why: a tiny request, answer: 1m, reason: grows }

  - id: sidecar
    title: One container without
    quiz:
      ask: Your app requests 100m. Someone adds a logging sidecar with no `resources` at all. What does the HPA on CPU do?
      options:
        - say: It leaves the sidecar out, and carries on
          because: Only a ContainerResource metric looks at one container. This one needs them all.
        - say: It stops scaling, sets ScalingActive=False and emits warnings
          because: One container with no request leaves the pod with no denominator. kubectl describe hpa names it.
          right: true
        - say: It reads 0%, and scales down to the minimum
          because: A metric that is missing is not 0. The HPA leaves the count alone.
        - say: It waits in silence until there is a request
          because: It does wait, but it says why in its conditions and events.
    hints: ["A pod's request is the sum over its containers. What if one term is missing?"]
