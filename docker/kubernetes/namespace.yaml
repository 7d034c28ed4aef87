apiVersion: v1
kind: Namespace
metadata:
  name: winnow
  labels:
    # The worker may create pods. This keeps it from creating one that reaches into a node.
    pod-security.kubernetes.io/enforce: restricted
