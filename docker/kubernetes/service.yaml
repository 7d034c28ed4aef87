# The site only. Airflow listens on its pod's loopback address: reach it with `kubectl port-forward`.
apiVersion: v1
kind: Service
metadata:
  name: winnow-site
spec:
  selector: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: server}
  ports:
    - {name: http, port: 80, targetPort: site}
