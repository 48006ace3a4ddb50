# Ten workers of ten trials, and half as many again for the sandboxes that check their work.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: sandboxes
spec:
  hard:
    pods: "150"
    requests.cpu: "80"
    requests.memory: 360Gi
    persistentvolumeclaims: "0"
    services: "0"
