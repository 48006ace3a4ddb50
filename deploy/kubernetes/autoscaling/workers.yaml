apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker
spec:
  scaleTargetRef:
    name: worker
  # Never none: workers also look after the queue and sweep up pods.
  minReplicaCount: 1
  maxReplicaCount: 10
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          stabilizationWindowSeconds: 600
          policies:
            - { type: Pods, value: 1, periodSeconds: 120 }
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.monitoring.svc:9090
        # Running trials count, or an empty queue would scale away workers that are busy.
        # Every process reports the whole arena's figures, hence max.
        query: max(melee_trials_waiting{namespace="melee"}) + max(melee_trials_running{namespace="melee"})
        # One worker's concurrency.
        threshold: "10"
        # With no figures, keep the workers that there are.
        ignoreNullValues: "false"
