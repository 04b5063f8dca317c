# Every section that plain Kubernetes knows.
formatVersion: 1
name: shop
appVersion: 1.10
labels: {team: payments}
annotations: {owner: payments@example.com}

configMaps:
  - data: {workers: 4, debug: off}
secrets:
  - stringData: {token: not-so-secret}
volumeClaims:
  - name: uploads
    size: 1Gi
    accessModes: [ReadWriteMany]

deployments:
  - name: shop
    replicas: 2
    labels: {team: storefront}
    containers:
      - image: example/shop:1.10
        health: {httpGet: {path: /up, port: 8080}}
        envFrom: [{configMapRef: {name: shop}}]
        volumeMounts:
          - {name: uploads, mountPath: /uploads}
          - {name: token, mountPath: /token}
    volumes:
      - {name: token, secret: {secretName: shop, defaultMode: 0644}}
  - name: git
    containers:
      - image: example/git:2
jobs:
  - backoffLimit: 2
    containers:
      - {image: "example/shop:1.10", args: [migrate]}

services:
  - name: shop
    portMappings: ["80:8080", 9090/udp]
  - name: git
    portMappings:
      - 22:22
ingresses:
  - defaultBackend: {service: {name: shop, port: {number: 80}}}
