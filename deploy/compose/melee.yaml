# See docs/configuration.md.
storage:
  bucket: melee
  endpoint: http://s3:8333
  accessKeyIdEnv: S3_KEY_ID
  secretAccessKeyEnv: S3_SECRET
worker:
  drainSeconds: 120
sandbox:
  trafficMb: 500
site:
  signUp: invite
  # A proxy on the host reaches the site from Docker's own network.
  trustedProxies: [private]
