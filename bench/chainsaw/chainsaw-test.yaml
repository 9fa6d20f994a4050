# Lab 05 as a Chainsaw test. play/STEP does what the learner does at that step: see chainsaw.ts.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: scale-it
spec:
  namespace: hello
  # The cluster is thrown away, so Chainsaw need not spend time on tidying it.
  skipDelete: true
  # What a command changes shows at once. Waits for a pod or a metric have timeouts of their own.
  timeouts: { exec: 5m, assert: 3s, error: 3s }
  steps:
    - name: cluster
      try:
        - assert:
            resource:
              apiVersion: v1
              kind: Node
              status:
                (conditions[?type == 'Ready'].status): ["True"]

    - name: metrics
      try:
        - script: { content: sh play/metrics }
        - assert:
            timeout: 20s
            resource:
              apiVersion: apiregistration.k8s.io/v1
              kind: APIService
              metadata: { name: v1beta1.metrics.k8s.io }
              status:
                (conditions[?type == 'Available'].status): ["True"]
        - assert:
            timeout: 20s
            resource: { apiVersion: metrics.k8s.io/v1beta1, kind: NodeMetrics }

    - name: app
      try:
        - script: { content: sh play/app }
        - assert:
            resource:
              apiVersion: apps/v1
              kind: Deployment
              metadata: { name: hello }
              (spec.template.spec.containers[?!(resources.requests.cpu)].name): []
        - assert:
            timeout: 15s
            resource:
              apiVersion: discovery.k8s.io/v1
              kind: EndpointSlice
              metadata:
                labels: { kubernetes.io/service-name: hello }
              (ports[0].port): 8080
              (endpoints[0].conditions.ready): true

    - name: hpa
      try:
        - script: { content: sh play/hpa }
        # Asserted again at every later step, so that it cannot be changed on the way.
        - assert: &settings
            resource:
              apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
              spec:
                scaleTargetRef: { kind: Deployment, name: hello }
                minReplicas: 1
                maxReplicas: 4
                (metrics[].resource): [{ name: cpu, target: { averageUtilization: 50 } }]
                (behavior.scaleDown.stabilizationWindowSeconds): 30
        - assert:
            resource:
              (length(x_k8s_list($client, 'autoscaling/v2', 'HorizontalPodAutoscaler', $namespace).items)): 1

    - name: load
      try:
        - script: { content: sh play/load }
        - assert: &generator
            resource:
              apiVersion: v1
              kind: Pod
              metadata:
                labels: { scalelab.dev/role: load }
              status: { phase: Running }

    - name: scaled-up
      try:
        # Events are the cluster's own history, and say why the HPA moved.
        - error: &moved-by-bounds
            resource:
              apiVersion: v1
              kind: Event
              reason: SuccessfulRescale
              (contains(message, 'Spec.M')): true
        - assert:
            timeout: 15s
            resource:
              apiVersion: v1
              kind: Event
              reason: SuccessfulRescale
              (contains(message, 'cpu resource utilization (percentage of request) above target')): true
        - assert:
            timeout: 15s
            resource:
              apiVersion: apps/v1
              kind: Deployment
              metadata: { name: hello }
              (status.readyReplicas > `1` && status.readyReplicas == spec.replicas): true
        - assert: *settings

    - name: bounded
      try:
        - assert:
            timeout: 15s
            resource:
              apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
              status:
                currentReplicas: 4
                desiredReplicas: 4
                (currentMetrics[0].resource.current.averageUtilization > `50`): true
                (conditions[?type == 'ScalingLimited'].reason): [TooManyReplicas]
        - assert: *generator
        - assert: *settings

    - name: scaled-down
      bindings:
        # Less a second, because the cluster's timestamps are whole seconds.
        - { name: earliest, value: "(time_add(time_now_utc(), '29s'))" }
      try:
        - script: { content: sh play/scaled-down }
        - error: *moved-by-bounds
        - assert: *settings
        - assert:
            timeout: 45s
            resource:
              apiVersion: v1
              kind: Event
              reason: SuccessfulRescale
              message: "New size: 1; reason: All metrics below target"
        - assert:
            resource:
              apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
              (time_after(status.lastScaleTime, $earliest)): true
        - assert:
            resource: { apiVersion: apps/v1, kind: Deployment, metadata: { name: hello }, spec: { replicas: 1 } }

    - name: clean-up
      try:
        - script: { content: sh play/clean-up }
        - error: { resource: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler } }
        - error: { resource: { apiVersion: apps/v1, kind: Deployment } }
        - error: { resource: { apiVersion: v1, kind: Service } }
        - error: *generator
