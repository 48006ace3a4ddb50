# See docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - arena
  - sandboxes
  # This needs KEDA and Prometheus. Without it there is one worker, until you scale it yourself.
  - autoscaling

images:
  - name: melee
    newName: registry.example.com/melee
    newTag: 0.1.0

# Their names end in a hash of their content, so a change restarts the pods.
configMapGenerator:
  - name: settings
    namespace: melee
    files: [melee.yaml]
secretGenerator:
  - name: variables
    namespace: melee
    envs: [.env]
