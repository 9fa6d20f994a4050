format: 1
title: The spike
goal: Tune a simulated service to survive a spike at a fair price.
minutes: 15
values: { spike: 4, target: 80, startup: 90, window: 300, drops: 0, pods: 15 }

steps:
  - id: defaults
    title: A reasonable HPA
    sim:
      settings: &service { spike: "{{spike}}", target: "{{target}}", startup: "{{startup}}", window: "{{window}}" }

  - id: delay
    title: Where the time goes
    quiz:
      ask: In that run, which of these kept new capacity waiting longest?
      options:
        - say: The age of the metrics
          because: They are old, but by tens of seconds at most.
        - say: The wait for the controller's next pass
          because: That is 15 s at most.
        - say: Pod start-up, paid again for each round of pods
          because: Each round took {{startup}} s, and saturated pods could justify only a few more each time.
          right: true
        - say: The scale-down window
          because: It delays only removing pods. By default nothing delays adding them.
    hints: ["Compare the lengths in the lesson, and count the steps in the chart of pods."]

  - id: unready
    title: Pods that are starting
    quiz:
      ask: 4 Ready pods run at 100% against a 50% target, and 4 more are still starting. What does the next pass do?
      options:
        - say: It doubles again, to 16
          because: That would order the same pods twice. The starting ones are counted.
        - say: It holds at 8
          because: With the starting pods at 0%, the average of all eight is 50%, right on target.
          right: true
        - say: It goes back to 4
          because: Counting them as 0% can cancel a rise, but never turns it into a fall.
    hints: ["Average four pods at 100% with four at 0%."]

  - id: no-drops
    title: Drop nothing
    sim:
      settings: *service
      tune: &knobs [target, minReplicas, startup]
      budget: { dropped: "{{drops}}" }
      solution: { minReplicas: 16 }
    hints:
      - The red crosses are traffic above capacity. Have more pods before the spike, or get them sooner.
      - Any one of the first two settings can do it alone, if you push it far enough.
    wrong:
      - { why: quicker pods with no headroom, answer: startup=15, reason: too-many-drops }
      - { why: a higher target, answer: target=100, reason: too-many-drops }
    right:
      - { why: a very low target, answer: target=30 }

  - id: budget
    title: Now pay for it
    xp: 25
    sim:
      settings: *service
      tune: *knobs
      budget: { dropped: "{{drops}}", meanPods: "{{pods}}", finalBacklog: 0 }
      solution: { target: 50, startup: 30 }
    hints:
      - Spare pods cost you for all 40 minutes. One of the three settings costs next to nothing.
      - { when: too-many-pods, say: "Put the minimum back down, and raise the target until drops return." }
      - { when: too-many-drops, say: "Quick pods still need some headroom, to cover the time that they take." }
      - Shorten start-up to 30 s or less, then lower the target one step at a time.
    wrong:
      - { why: a fleet sized for the peak, answer: minReplicas=16, reason: too-many-pods }
      - { why: a very low target, answer: target=30, reason: too-many-pods }
      - { why: quicker pods with no headroom, answer: startup=15, reason: too-many-drops }
      - { why: making the spike smaller, answer: spike=1, reason: unreadable }
    right:
      - { why: quicker pods and less headroom, answer: target=60 startup=15 }
      - { why: a higher floor and less headroom, answer: target=60 startup=15 minReplicas=10 }

  - id: window
    title: The way down
    quiz:
      ask: The window is five minutes. The HPA last recommended 16 pods at 12:00, then 10 until 12:02, and 5 ever since. How many are there at 12:06?
      options:
        - say: 16 pods
          because: The last 16 left the window at 12:05. Lower recommendations do not restart it.
        - say: 10 pods
          because: The window reaches back to 12:01, and the highest recommendation in it is 10. The 5 takes over at 12:07.
          right: true
        - say: 5 pods
          because: A five-minute sleep would end there. The window still holds a 10.
    hints: ["List the recommendations from 12:01 to 12:06, and take the highest."]
