# The workspace, shared by the worker and the training pods. File locks must work across its nodes.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: winnow-workspace
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 50Gi}
