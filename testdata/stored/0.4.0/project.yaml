formatVersion: 1
name: shop
appVersion: "1"

serviceAccounts:
  - automountServiceAccountToken: false
secrets:
  - stringData: {password: example}

deployments:
  - name: shop
    containers:
      - image: test.local/busybox:1
        command: [sh, -c, "echo answer-1 >/tmp/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /tmp & wait"]
        envFrom: [{secretRef: {name: shop}}]
        resources: {requests: {cpu: 10m}}
        health: {httpGet: {port: 8080}, periodSeconds: 2, timeoutSeconds: 5}
        lifecycle: {preStop: {sleep: {seconds: 4}}}
  - name: worker
    terminationGracePeriodSeconds: 1
    containers: [{image: "test.local/busybox:1", envFrom: [{secretRef: {name: shop}}]}]
statefulSets:
  - name: db
    terminationGracePeriodSeconds: 1
    volumes: [{name: data, emptyDir: {}}]
    containers: [{image: "test.local/busybox:3", volumeMounts: [{name: data, mountPath: /data}]}]
daemonSets:
  - name: agent
    terminationGracePeriodSeconds: 1
    containers: [{image: "test.local/busybox:3"}]
cronJobs:
  - name: report
    schedule: "0 3 * * *"
    backoffLimit: 2
    containers: [{image: "test.local/busybox:1", args: ["true"]}]

horizontalPodAutoscalers:
  - {minReplicas: 2, maxReplicas: 5}
podDisruptionBudgets:
  - maxUnavailable: 50%
services:
  - {name: shop, portMappings: ["80:8080"]}
  - {name: db, clusterIP: None, portMappings: [5432]}
httpRoutes:
  - parentRefs: [{name: gateway, namespace: default}]
    hostnames: [shop.test]

objects:
  - apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: db}
    spec:
      podSelector: {matchLabels: {app.kubernetes.io/name: db}}
      ingress: [{from: [{podSelector: {}}]}]

stack:
  followTraffic: [cronjobs]
  workers: [deploy/worker]
  splitBy: pods
rollout: {steps: [10, 50], pause: 30s, check: "true", timeout: 2m, idleReplicas: 0}
allow: [unused-selector]
ignore: ["*:metadata.labels['helm.sh/chart']"]
masks: ["ConfigMap/web:data"]
