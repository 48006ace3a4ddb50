apiVersion: v1
kind: ServiceAccount
metadata:
  name: worker
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  # No replicas here, or each apply would undo the autoscaler's work.
  selector:
    matchLabels:
      app.kubernetes.io/component: worker
  template:
    metadata:
      labels:
        app.kubernetes.io/component: worker
    spec:
      serviceAccountName: worker
      # Longer than worker.drainSeconds.
      terminationGracePeriodSeconds: 930
      containers:
        - name: melee
          # The concurrency is also the autoscaler's threshold.
          args: [worker, --concurrency, "10", --host, 0.0.0.0, --port, "3000"]
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 4Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/component: worker
