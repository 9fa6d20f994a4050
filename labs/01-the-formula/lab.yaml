format: 1
title: The formula
goal: Predict the replica count that an HPA will choose.
minutes: 10
values: { pods: 4, target: 50, sync: 15, max: 6, min: 3 }

steps:
  - id: loop
    title: The control loop
    xp: 5

  - id: who
    title: Who makes the pods
    quiz:
      ask: An HPA decides on two more pods. What does it do itself?
      options:
        - say: It creates two Pod objects
          because: The ReplicaSet does that. The HPA only reads pods.
        - say: It writes a new count to the Deployment's scale subresource
          because: That number is all it changes. The other controllers take it from there.
          right: true
        - say: It picks two nodes with room to spare
          because: The scheduler picks nodes, once the pods exist.
        - say: It gives the running pods more CPU
          because: That is vertical scaling. An HPA never resizes a pod.
    hints: ["Find the one arrow in the last step's picture that leaves the HPA."]

  - id: double
    title: The formula
    predict: { pods: "{{pods}}", cpu: 100, target: "{{target}}", expect: 8 }
    hints: ["Each pod does twice the work that it should. How many pods would share it out at {{target}}%?"]
    wrong:
      - { why: adding one pod at a time, answer: 5, reason: wrong-count }
      - { why: giving the pods to add and not the total, answer: 4, reason: wrong-count }
    right:
      - { why: the count with its unit, answer: 8 pods }

  - id: round
    title: Part of a pod
    predict: { pods: "{{pods}}", cpu: 90, target: "{{target}}", expect: 8 }
    hints:
      - Work out the fraction first. Then ask which whole number keeps every pod at or under the target.
      - { when: rounded-down, say: "`ceil` goes up, however small the fraction." }
    wrong:
      - { why: rounding to the nearest, answer: 7, reason: rounded-down }

  - id: shrink
    title: Too many pods
    predict: { pods: "{{pods}}", cpu: 25, target: "{{target}}", expect: 2 }
    hints: ["The ratio is below 1 this time. Multiply all the same."]
    wrong:
      - { why: removing one pod at a time, answer: 3, reason: wrong-count }
      - { why: going straight to the minimum, answer: 1, reason: wrong-count }

  - id: near
    title: Close enough
    predict: { pods: "{{pods}}", cpu: 54, target: "{{target}}", expect: 4 }
    hints: ["Divide current by target before anything else. Is that within 0.1 of 1?"]
    wrong:
      - { why: the formula without the tolerance, answer: 5, reason: tolerance }

  - id: max
    title: The ceiling
    predict: { pods: "{{pods}}", cpu: 100, target: "{{target}}", min: "{{min}}", max: "{{max}}", expect: 6 }
    hints: ["Use the formula, then compare what it gives with maxReplicas."]
    wrong:
      - { why: the formula without the bounds, answer: 8, reason: bounds }

  - id: min
    title: The floor
    predict: { pods: "{{pods}}", cpu: 10, target: "{{target}}", min: "{{min}}", max: "{{max}}", expect: 3 }
    hints: ["Use the formula, then compare what it gives with minReplicas."]
    wrong:
      - { why: the formula without the bounds, answer: 1, reason: bounds }

  - id: leap
    title: One pass at a time
    predict: { pods: 1, cpu: 240, target: "{{target}}", expect: 4 }
    hints: ["Twice 1 is 2, and the larger of 2 and 4 is the limit. Does the formula ask for more?"]
    wrong:
      - { why: only doubling, answer: 2, reason: wrong-count }

  - id: review
    title: On your own
    quiz:
      ask: 4 pods run at 90% CPU, and the target is 60%. How many does the HPA ask for?
      options:
        - say: 4 pods
          because: 90 ÷ 60 is 1.5, far outside the tolerance, so the count moves.
        - say: 5 pods
          because: The HPA does not add one pod and look again. It goes to the count that the ratio gives.
        - say: 6 pods
          because: ceil(4 × 90 ÷ 60) is 6, and six pods share that work at exactly 60%.
          right: true
        - say: 8 pods
          because: Doubling is the most that one pass may do. It is not what every pass does.
    hints: ["ceil(replicas × current ÷ target)"]
    right:
      - { why: the option by its number, answer: 3 }
