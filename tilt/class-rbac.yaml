# What a learner needs on a shared cluster. Apply this once, then bind it in each learner's own namespace:
#
#   kubectl create namespace NAMESPACE
#   kubectl -n NAMESPACE create rolebinding learner --clusterrole=scalelab-learner --user=USER
#
# A RoleBinding grants these rules in its namespace only.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: scalelab-learner
rules:
  - apiGroups: [""]
    resources: [pods, services, configmaps]
    verbs: &all [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [apps]
    resources: [deployments, deployments/scale, statefulsets, statefulsets/scale]
    verbs: *all
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: *all
  - apiGroups: ["", apps, discovery.k8s.io, events.k8s.io]
    resources: [pods/log, events, endpoints, endpointslices, replicasets, resourcequotas]
    verbs: [get, list, watch]
  - apiGroups: [metrics.k8s.io]
    resources: [pods]
    verbs: [get, list]
