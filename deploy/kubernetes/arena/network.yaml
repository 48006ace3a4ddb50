# Only namespaces with these labels may connect. Connections out are open: workers fetch the web for agents.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: metrics
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              melee/monitoring: "true"
      ports:
        - port: http
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: site
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: site
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              melee/ingress: "true"
      ports:
        - port: http
