apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: melee-sandboxes

resources:
  - namespace.yaml
  - network.yaml
  - quota.yaml
  - role.yaml
