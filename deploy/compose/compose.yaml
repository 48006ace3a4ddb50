# Melee on one machine. See docs/deploy.md.
name: melee

x-melee: &melee
  image: melee
  pull_policy: never
  restart: unless-stopped
  # Providers' keys, and whatever else melee.yaml names.
  env_file: .env
  environment:
    MELEE_SECRET: ${MELEE_SECRET:?set it in .env}
    MELEE_SANDBOX: namespace
    MELEE_IMAGE_BUILD: "off"
    DATABASE_URL: postgres://melee:${POSTGRES_PASSWORD:?set it in .env}@postgres/melee
  volumes:
    - ./melee.yaml:/var/lib/melee/melee.yaml:ro
    - cache:/var/cache/melee
  cap_drop: [ALL]
  # bubblewrap makes a user namespace and mounts /proc in it, which Docker's own profiles forbid.
  security_opt:
    - no-new-privileges:true
    - seccomp=unconfined
    - apparmor=unconfined
    - systempaths=unconfined
  depends_on:
    postgres: { condition: service_healthy }
    bucket: { condition: service_completed_successfully }
    guest-image: { condition: service_completed_successfully }
  healthcheck:
    # With no space in the script, since Podman 4 would split it there.
    test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/api/health').then(({ok})=>process.exit(ok?0:1))"]
    start_period: 2m

services:
  site:
    <<: *melee
    command: [serve, --no-worker, --host, 0.0.0.0]
    ports:
      - 127.0.0.1:3000:3000
    stop_grace_period: 30s

  worker:
    <<: *melee
    command: [worker, --concurrency, "5", --host, 0.0.0.0, --port, "3000"]
    deploy:
      replicas: 2
    # Longer than worker.drainSeconds.
    stop_grace_period: 150s

  # This builds Melee's own image too, for the two above.
  guest-image:
    <<: *melee
    build:
      context: ../..
      dockerfile: deploy/Dockerfile
    pull_policy: build
    command: [image, build]
    restart: "no"
    depends_on: {}
    healthcheck:
      disable: true

  postgres:
    image: docker.io/library/postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: melee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql
    shm_size: 256m
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, melee]
      interval: 5s
      start_period: 1m

  s3:
    image: &seaweed docker.io/chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Only the S3 port asks for a key, so the rest stays on the container's loopback.
    command:
      - server
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      - -master.volumePreallocate=false
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: ${S3_KEY_ID:?set it in .env}
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?set it in .env}
    volumes:
      - files:/data

  bucket:
    image: *seaweed
    network_mode: service:s3
    entrypoint: [sh, -c]
    command:
      - |
        ask() { echo "$$1" | weed shell -master=127.0.0.1:9333 -filer=127.0.0.1:8888; }
        until ask s3.bucket.list | grep -qw melee; do
          ask "s3.bucket.create -name melee"
          sleep 1
        done

volumes:
  cache:
  postgres:
  files:
