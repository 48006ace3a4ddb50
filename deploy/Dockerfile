# From the root of the repository: docker build -f deploy/Dockerfile -t melee .

# Any Debian 13 with Node 22.18 or later will do.
ARG BASE=docker.io/library/node:24-trixie-slim

FROM ${BASE} AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# What `npm pack` would publish, with the lockfile's versions of what cannot be bundled.
RUN npm pack --pack-destination /tmp \
 && mkdir /opt/melee && tar --extract --file /tmp/melee-arena-*.tgz --strip-components 1 -C /opt/melee \
 && cp package-lock.json /opt/melee \
 && npm --prefix /opt/melee ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM ${BASE}
# pip gets the harnesses that are written in Python. The last three are for the namespace sandbox.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates tini python3-pip \
      bubblewrap mmdebstrap debian-archive-keyring \
 && rm -rf /var/lib/apt/lists/* \
 && install -d -o 1000 -g 1000 /var/lib/melee /var/cache/melee \
 && ln -s /opt/melee/bin/melee.js /usr/local/bin/melee
COPY --from=build /opt/melee /opt/melee
# With HOME in /tmp, the root can be read-only.
ENV MELEE_HOME=/var/lib/melee MELEE_CACHE=/var/cache/melee MELEE_LOG=info HOME=/tmp
USER 1000:1000
WORKDIR /var/lib/melee
EXPOSE 3000
ENTRYPOINT ["tini", "--", "melee"]
CMD ["serve", "--host", "0.0.0.0"]
