# A training pod has no rights in the cluster.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: winnow-trainer
automountServiceAccountToken: false
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: winnow-worker
automountServiceAccountToken: false
---
# What KubernetesPodOperator needs, and no more: no exec, no Secrets, nothing outside the namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: winnow-worker
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, patch, delete]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: winnow-worker
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: winnow-worker}
subjects:
  - {kind: ServiceAccount, name: winnow-worker}
