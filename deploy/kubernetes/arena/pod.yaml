# What the site's pods and the workers' have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every
spec:
  template:
    spec:
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: melee
          image: melee
          env:
            - name: MELEE_SANDBOX
              value: kubernetes
          envFrom:
            - secretRef:
                name: variables
          ports:
            - name: http
              containerPort: 3000
          # A first start may have migrations to run, or to wait for.
          startupProbe:
            httpGet: { path: /api/health, port: http }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 300
          readinessProbe:
            httpGet: { path: /api/health, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          # This never asks the database, whose outage a restart would not mend.
          livenessProbe:
            httpGet: { path: /api/live, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: home, mountPath: /var/lib/melee }
            - { name: settings, mountPath: /var/lib/melee/melee.yaml, subPath: melee.yaml }
            - { name: cache, mountPath: /var/cache/melee }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: home, emptyDir: {} }
        - { name: settings, configMap: { name: settings } }
        - { name: cache, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
