# Airflow and the site share one pod, because the workspace's SQLite files and DVC's locks are safe on one node only.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: winnow
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: &labels {app.kubernetes.io/name: winnow, app.kubernetes.io/component: server}
  template:
    metadata:
      labels: *labels
      annotations: {kubectl.kubernetes.io/default-container: scheduler}
    spec:
      serviceAccountName: winnow-worker
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        - name: setup
          image: winnow
          command: [winnow-setup]
          env:
            - &airflow-database
              name: AIRFLOW__DATABASE__SQL_ALCHEMY_CONN
              valueFrom: {secretKeyRef: {name: winnow-databases, key: airflow}}
          resources: &small
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 2Gi}
          securityContext: &unprivileged
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - &workspace {name: workspace, mountPath: /workspace}
      containers:
        - name: site
          image: winnow
          # Add `--allow-host NAME` for the name that people reach the site by.
          command: [winnow, serve, --host, 0.0.0.0, --port, "8000"]
          env:
            - &winnow-database
              name: WINNOW_DATABASE_URL
              valueFrom: {secretKeyRef: {name: winnow-databases, key: winnow}}
          ports: [{name: site, containerPort: 8000}]
          readinessProbe: {httpGet: {path: /health, port: site}, timeoutSeconds: 10}
          livenessProbe:
            <<: &patient {initialDelaySeconds: 120, periodSeconds: 60, timeoutSeconds: 30, failureThreshold: 5}
            httpGet: {path: /health, port: site}
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 6Gi}
          securityContext: *unprivileged
          volumeMounts: [*workspace]

        - name: api
          image: winnow
          command: [airflow, api-server, --host, 127.0.0.1]
          env: [*airflow-database]
          livenessProbe:
            <<: *patient
            exec: {command: [curl, --fail, --silent, "http://127.0.0.1:8080/api/v2/monitor/health"]}
          resources: *small
          securityContext: *unprivileged
          volumeMounts: [*workspace]

        # The stages run here. It alone has the cluster's token.
        - name: scheduler
          image: winnow
          command: [airflow, scheduler, --skip-serve-logs]
          env: [*airflow-database, *winnow-database]
          envFrom: &worker-secrets [{secretRef: {name: winnow-worker, optional: true}}]
          livenessProbe:
            <<: *patient
            exec: {command: [airflow, jobs, check, --job-type, SchedulerJob, --local]}
          resources:
            requests: {cpu: 500m, memory: 4Gi}
            limits: {memory: 8Gi}
          securityContext: *unprivileged
          volumeMounts:
            - *workspace
            - {name: token, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}

        # It sends the alert for a task that was killed, so it needs the webhook too.
        - name: dag-processor
          image: winnow
          command: [airflow, dag-processor]
          env: [*airflow-database]
          envFrom: *worker-secrets
          livenessProbe:
            <<: *patient
            exec: {command: [airflow, jobs, check, --job-type, DagProcessorJob, --local]}
          resources: *small
          securityContext: *unprivileged
          volumeMounts: [*workspace]
      volumes:
        - name: workspace
          persistentVolumeClaim: {claimName: winnow-workspace}
        - name: token
          projected:
            sources:
              - serviceAccountToken: {path: token}
              - configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}
