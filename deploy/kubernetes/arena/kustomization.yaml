apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: melee

resources:
  - namespace.yaml
  - site.yaml
  - worker.yaml
  - network.yaml

labels:
  - pairs:
      app.kubernetes.io/name: melee
    includeSelectors: true

patches:
  - path: pod.yaml
    target:
      kind: Deployment
