# See docs/configuration.md.
storage:
  bucket: melee-files
worker:
  # Longer than an entry's default ten minutes, so that a worker that is scaled away finishes its trials.
  drainSeconds: 900
sandbox:
  trafficMb: 500
  kubernetes:
    image: registry.example.com/melee-guest
    # runtimeClassName: gvisor
site:
  signUp: invite
  # Only the ingress controller and Prometheus can reach the site's pods.
  trustedProxies: [private]
