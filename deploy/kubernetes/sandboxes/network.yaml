# Melee starts no sandbox without this. Agents reach the web through their worker, which needs no network here.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
