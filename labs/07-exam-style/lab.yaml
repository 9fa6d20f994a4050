format: 1
title: Exam style
goal: Build an app and its HPA from a task statement, against a clock.
minutes: "{{minutes}}"
namespace: exam
addons: [metrics-server]
challenge: true
timed: true
values:
  { minutes: 12, image: "scalelab.local/workload:1", request: 200m, limit: 500m, min: 1, max: 10, cpu: 50, window: 300 }

steps:
  - id: build
    title: The app
    xp: 20
    # The statement names an image that a shared cluster cannot pull.
    only: &own [kind, embedded]
    setup: |
      kubectl apply -f metrics-server.yaml
      kubectl wait apiservice/v1beta1.metrics.k8s.io --for=condition=Available --timeout=180s
    solution: |
      kubectl create deployment web --image={{image}} --port=8080
      kubectl set resources deployment/web --requests=cpu={{request}} --limits=cpu={{limit}}
      kubectl expose deployment/web --port=80 --target-port=8080
      kubectl rollout status deployment/web
    look: ["kubectl get deployments,services,pods"]
    check:
      all:
        - of: deployment/web
          expected: web runs the image with a CPU request of {{request}} and a limit of {{limit}}
          passed: web requests {{request}} of CPU and is limited to {{limit}}
          eventually:
            - {
                that: "self.spec.template.spec.containers.all(c, c.image == '{{image}}')",
                reason: wrong-image,
                fails: true,
                next: "use the image {{image}}",
              }
            - that: self.spec.template.spec.containers.all(c, quantity(c.resources.?requests.?cpu.orValue('0')) == quantity('{{request}}'))
              reason: wrong-request
              seen: the CPU request is not {{request}}
              next: set the container's CPU request
            - that: self.spec.template.spec.containers.all(c, quantity(c.resources.?limits.?cpu.orValue('0')) == quantity('{{limit}}'))
              reason: wrong-limit
              seen: the CPU limit is not {{limit}}
              next: set the container's CPU limit
            - { that: rolledOut(self), reason: rolling, seen: the rollout has not finished, next: wait for it }
        - serving: deployment/web
        - of: service/web
          expected: the Service web takes port 80 to the pods' 8080
          passed: the Service takes port 80 to 8080
          eventually:
            that: self.spec.ports.exists(p, p.port == 80 && string(p.targetPort) != '80')
            reason: wrong-port
            next: give it port 80 and target port 8080
    hints:
      - { when: missing, say: "In an exam, generate what you can: `kubectl create deployment` needs no file." }
      - {
          when: [wrong-request, wrong-limit],
          say: "`kubectl set resources` takes `--requests` and `--limits`. A limit alone becomes the request too.",
        }
      - {
          when: [no-service, wrong-port],
          say: "`kubectl expose` takes `--port` for the Service and `--target-port` for the pods.",
        }
      - "Three commands do it: create, set resources, expose."
    wrong:
      - why: a limit and no request
        run: kubectl create deployment web --image={{image}} && kubectl set resources deployment/web --limits=cpu={{limit}}
        reason: wrong-request

  - id: autoscale
    title: The HPA
    xp: 20
    only: *own
    solution: |
      kubectl autoscale deployment web --cpu={{cpu}}% --min={{min}} --max={{max}} --dry-run=client -o yaml >hpa.yaml
      kubectl apply -f hpa.yaml
    look: [kubectl get hpa -o yaml, kubectl explain hpa.spec.behavior --recursive]
    check: { autoscaled: deployment/web }
    hints:
      - { when: wrong-target, say: "Mind the percent sign. `--cpu={{cpu}}` means {{cpu}} millicores." }
      - "`kubectl autoscale` writes an HPA. With `--dry-run=client -o yaml` it prints one for you to save."
    wrong:
      - why: --cpu without the percent sign
        run: kubectl autoscale deployment web --cpu={{cpu}} --min={{min}} --max={{max}}
        reason: wrong-target

  - id: prove
    title: Prove that it scales
    xp: 20
    only: *own
    solution: scalelab load 300 --url http://web --rate 15
    look: [kubectl get hpa -w, kubectl describe hpa]
    retry: scalelab load 300 --url http://web --rate 15
    check: { scaledUp: deployment/web }
    hints:
      - { when: by-hand, say: "The count must rise because of CPU. Put it back to 1, and let load do the work." }
      - { when: load-too-weak, say: "A request costs 10 ms, so 15 a second keep one pod at 75% of its request." }
      - Start a load, then watch the HPA until the count rises.
    wrong:
      - { why: scaling by hand, run: kubectl scale deployment web --replicas=3, reason: by-hand }

  - id: conditions
    title: Read the conditions
    quiz:
      ask: An HPA under load shows AbleToScale True, ScalingActive True and ScalingLimited True. What is wrong with it?
      options:
        - say: It cannot read its metric
          because: Then ScalingActive would be False, with a reason such as FailedGetResourceMetric.
        - say: It cannot find or change its target
          because: Then AbleToScale would be False, with FailedGetScale or FailedUpdateScale.
        - say: Nothing. A bound or a policy is capping the count
          right: true
          because: ScalingLimited is no error. Its reason, such as TooManyReplicas, names what applied.

  - id: fight
    title: Two owners
    xp: 15
    only: *own
    solution: kubectl scale deployment web --replicas=1
    look: [kubectl get deployment web -w]
    retry: scalelab load 300 --url http://web --rate 15
    after: prove
    check:
      of: { web: deployment/web, hpa: hpa for deployment/web }
      expected: you lower the count, and the HPA raises it again
      passed: the HPA had undone your change of the count
      next: while web has more than one pod, set its replicas to 1
      when: web.spec.replicas < oldWeb.spec.replicas && !web.metadata.?managedFields.orValue([]).exists(m, m.manager == 'kube-controller-manager')
      always: { that: "hpa.spec.minReplicas == {{min}}", reason: wrong-min, next: "put minReplicas back to {{min}}" }
      eventually: web.metadata.?managedFields.orValue([]).exists(m, m.manager == 'kube-controller-manager')
      within: 90
    hints:
      - If web is back at one pod, start the load again and wait for more.
      - Use `kubectl scale`, and watch the Deployment.
    wrong:
      - why: winning the fight by deleting the HPA
        run: kubectl delete hpa web && kubectl scale deployment web --replicas=1
        reason: missing

  - id: window
    title: The default window
    quiz:
      ask: You stop the load now, and CPU falls to nothing. When does this HPA remove pods?
      options:
        - say: At its next pass, within 15 s
          because: That takes a scale-down window of 0. This HPA has no behavior, so it gets the controller's default.
        - say: Five minutes after its last high recommendation
          right: true
          because: The default comes from the flag --horizontal-pod-autoscaler-downscale-stabilization. In an exam, do not wait for it.
        - say: Exactly five minutes after the load stopped
          because: The window runs from the last high recommendation, which can be before or after the load's end.

  - id: clean-up
    title: Clean up
    xp: 5
    only: *own
    solution: |
      scalelab load stop
      kubectl delete hpa,service,deployment web
    after: fight
    check: { cleanedUp: deployment/web }
    hints: ["The HPA and the Service do not go with the Deployment, and the load runs until its time is up."]
    wrong:
      - { why: deleting only the Deployment, run: kubectl delete deployment web, reason: left-over }

right:
  - { why: "manifests and other names, and on kind the busybox loop", run: ./right/manifests.sh }
