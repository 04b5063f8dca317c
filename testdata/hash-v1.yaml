# Test vectors for hash scheme v1. Never change or remove one: a released hash must not move.
#
# Each object has its canonical bytes in a comment, and its hash in its annotation. They are YAML text, so that they
# pin how scalars are read as well.
---
# canonical: {"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"example/web:1","name":"web"}]}}
apiVersion: apps/v1
kind: Deployment
metadata: {name: plain, annotations: {component.deis.io/template-hash: "v1:f957b121a57b499a"}}
spec:
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: "example/web:1"}]
---
# canonical: {"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"example/web:1","name":"web"}]}}
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: read-back-from-a-server, annotations: {component.deis.io/template-hash: "v1:f957b121a57b499a"}}
spec:
  replicas: 3
  template:
    spec:
      terminationGracePeriodSeconds: 30
      securityContext: {}
      schedulerName: default-scheduler
      restartPolicy: Always
      dnsPolicy: ClusterFirst
      hostNetwork: false
      volumes: []
      containers:
        - terminationMessagePolicy: File
          terminationMessagePath: /dev/termination-log
          resources: {}
          name: web
          imagePullPolicy: IfNotPresent
          image: example/web:1
    metadata:
      creationTimestamp: null
      annotations: {pod.beta.kubernetes.io/init-containers: "[]"}
      labels: {pod-template-hash: 5d4f, app: web}
---
# canonical: {"metadata":{"labels":{"unset":""}},"spec":{"affinity":{},"automountServiceAccountToken":false,"containers":[{"args":["",""],"lifecycle":{},"name":"web","securityContext":{}}],"resources":{},"terminationGracePeriodSeconds":0}}
apiVersion: apps/v1
kind: Deployment
metadata: {name: empty-is-not-absent, annotations: {component.deis.io/template-hash: "v1:72aee1f28a8cee66"}}
spec:
  template:
    metadata: {labels: {unset: null}}
    spec:
      affinity: {}
      resources: {}
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 0
      containers: [{name: web, securityContext: {}, args: ["", null], lifecycle: {}}]
---
# canonical: {"spec":{"activeDeadlineSeconds":1000,"hostPID":true,"priority":31,"unknown":[true,null,89,1000,5,1.1,-0.00000005,60630000000000000000000000000,"1:30","2001-01-01","7",{},{"1.5":"c","16":"a","true":"b","z":null}],"volumes":[{"configMap":{"name":"a"},"name":"default"},{"name":"octal","secret":{"defaultMode":493,"secretName":"a"}}]}}
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: scalars, annotations: {component.deis.io/template-hash: "v1:beef3b70a5acd602"}}
spec:
  template:
    spec:
      hostPID: on
      hostIPC: No
      priority: 0x1F
      activeDeadlineSeconds: 1e3
      volumes:
        - {name: default, configMap: {name: a, defaultMode: 0644}}
        - {name: octal, secret: {secretName: a, defaultMode: 0o755}}
      unknown: [y, ~, 089, 1_000, 0b101, 1.10, -0.5e-7, 6063e25, 1:30, 2001-01-01, !!str 7, {}, {0x10: a, yes: b, 1.50: c, z: null}]
---
# canonical: {"metadata":{"annotations":{"Z":"upper case comes first","escapes":"\" \\ / \b\t\n\f\r \u001b <&>","folded":"one two","literal":"one\n  two\n","é":"😀","～":"注释","😀":"after U+FF5E in UTF-8, but before it in UTF-16"}}}
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: text, annotations: {component.deis.io/template-hash: "v1:1d20c6d673682a50"}}
spec:
  template:
    metadata:
      annotations:
        escapes: "\" \\ / \b\t\n\f\r \e <&>"
        é: 😀
        😀: after U+FF5E in UTF-8, but before it in UTF-16
        ～: 注释
        Z: upper case comes first
        literal: |
          one
            two
        folded: >-
          one
          two
---
# canonical: {"spec":{"containers":[{"image":"example/a:1","name":"a","tty":true},{"image":"example/a:1","name":"b","tty":true}],"hostname":"last"}}
apiVersion: apps/v1
kind: Deployment
metadata: {name: anchors-merges-and-duplicates, annotations: {component.deis.io/template-hash: "v1:b685fe9745da737f"}}
spec:
  template:
    spec:
      hostname: first
      hostname: last
      containers:
        - &base {name: a, image: "example/a:1", tty: true}
        - {tty: false, <<: *base, name: b}
---
# canonical: {"spec":{"containers":[{"env":[{"name":"A","valueFrom":{"resourceFieldRef":{"resource":"limits.cpu"}}},{"name":"B","valueFrom":{"resourceFieldRef":{"divisor":"0.000001","resource":"limits.cpu"}}}],"name":"a","resources":{"limits":{"a":"1000000000000000000","b":"9223372036854775807","c":"1e40","cpu":"2","d":"lots","memory":"129000000"},"requests":{"a":"0.5","b":"0.5","c":"0","cpu":"0.001","d":"0","e":"1000","f":"-0.002","memory":"536870912"}}}],"volumes":[{"emptyDir":{"sizeLimit":"0"},"name":"a"}]}}
apiVersion: apps/v1
kind: Deployment
metadata: {name: quantities, annotations: {component.deis.io/template-hash: "v1:1f7d27b7da199212"}}
spec:
  template:
    spec:
      containers:
        - name: a
          resources:
            requests: {cpu: 0.0001, memory: 0.5Gi, a: 500m, b: "5e-1", c: 0, d: null, e: +1k, f: -1500u}
            limits: {cpu: 2, memory: 129e6, a: 1E, b: 9Ei, c: "1e40", d: lots}
          env:
            - {name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: "0"}}}
            - {name: B, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1u}}}
      volumes: [{name: a, emptyDir: {sizeLimit: 0}}]
---
# canonical: {"spec":{"containers":[{"image":"web"},{"image":"web:latest","imagePullPolicy":"IfNotPresent"},{"image":"localhost:5000/web"},{"image":"web@sha256:0000000000000000000000000000000000000000000000000000000000000000"},{"image":"Invalid"}],"initContainers":[{"image":"web:1","imagePullPolicy":"Always","ports":[{"containerPort":80}],"startupProbe":{"httpGet":{"port":"http"},"timeoutSeconds":2}}],"serviceAccountName":"old","volumes":[{"name":"a"},{"name":"b"},{"image":{"reference":"web:1"},"name":"c"}]}}
apiVersion: apps/v1
kind: Deployment
metadata: {name: defaults-that-depend-on-other-fields, annotations: {component.deis.io/template-hash: "v1:5b99fa7e3946d830"}}
spec:
  template:
    spec:
      serviceAccount: old
      containers:
        - {image: web, imagePullPolicy: Always}
        - {image: "web:latest", imagePullPolicy: IfNotPresent}
        - {image: "localhost:5000/web", imagePullPolicy: Always}
        - {image: "web@sha256:0000000000000000000000000000000000000000000000000000000000000000", imagePullPolicy: IfNotPresent}
        - {image: Invalid, imagePullPolicy: IfNotPresent}
      initContainers:
        - image: "web:1"
          imagePullPolicy: Always
          ports: [{containerPort: 80, protocol: TCP, hostPort: 0}]
          startupProbe: {httpGet: {port: http, path: /, scheme: HTTP}, periodSeconds: 10, failureThreshold: 0, timeoutSeconds: 2}
      volumes:
        - {name: a}
        - {name: b, emptyDir: {medium: ""}}
        - {name: c, image: {reference: "web:1", pullPolicy: IfNotPresent}}
---
# canonical: {"spec":{"restartPolicy":"Never","serviceAccountName":"new"}}
apiVersion: batch/v1
kind: Job
metadata: {name: job, annotations: {component.deis.io/template-hash: "v1:c47913ba0dc581fd"}}
spec:
  template:
    metadata:
      labels: {job-name: job, controller-uid: "1", batch.kubernetes.io/job-name: job, batch.kubernetes.io/controller-uid: "1"}
    spec: {restartPolicy: Never, serviceAccount: old, serviceAccountName: new}
---
# canonical: {"spec":{"restartPolicy":"Never","serviceAccountName":"new"}}
apiVersion: batch/v1
kind: CronJob
metadata: {name: cron-job, annotations: {component.deis.io/template-hash: "v1:c47913ba0dc581fd"}}
spec:
  schedule: "@daily"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, serviceAccountName: new}}}}
---
# canonical: {"metadata":{"annotations":{"own":"counts"},"labels":{"app":"web"}},"spec":{"hostname":"a"}}
apiVersion: v1
kind: Pod
metadata:
  name: pod
  labels: {app: web}
  annotations: {own: counts, postrenderer.helm.sh/postrender-filename: a.yaml, component.deis.io/template-hash: "v1:11655243ac29df46"}
spec: {hostname: a}
status: {phase: Pending}
---
# canonical: {"metadata":{"labels":{"app":"web"}},"spec":{"hostname":"a"}}
apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
metadata: {name: deployment-config, annotations: {component.deis.io/template-hash: "v1:478f943d8a68ed36"}}
spec:
  template:
    metadata: {name: a, namespace: b, ownerReferences: [{name: c}], labels: {app: web}}
    spec: {hostname: a}
---
# canonical: {"metadata":{"labels":{"app":"web"}},"spec":{"hostname":"a"}}
apiVersion: v1
kind: ReplicationController
metadata: {name: deployment-config-1, annotations: {component.deis.io/template-hash: "v1:478f943d8a68ed36"}}
spec:
  template:
    metadata:
      labels: {app: web, deployment: deployment-config-1, deploymentconfig: deployment-config}
      annotations: {openshift.io/deployment-config.latest-version: "1", openshift.io/deployment-config.name: a, openshift.io/deployment.name: b}
    spec: {hostname: a}
---
# canonical: {"metadata":{"name":"counts"},"spec":{"hostname":"a"}}
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout, annotations: {component.deis.io/template-hash: "v1:9620f71f7a3ced38"}}
spec:
  template: {metadata: {name: counts, labels: {rollouts-pod-template-hash: a}}, spec: {hostname: a}}
---
# canonical: {"spec":{"containerConcurrency":0,"containers":[{"image":"web"}]}}
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: knative, annotations: {component.deis.io/template-hash: "v1:7e1f952b1d8936e7"}}
spec:
  template: {spec: {containerConcurrency: 0, containers: [{image: web}]}}
---
# canonical: {"spec":{"hostname":"a"}}
apiVersion: zalando.org/v1
kind: StackSet
metadata: {name: stack-set, annotations: {component.deis.io/template-hash: "v1:95fd15da012213fb"}}
spec:
  stackTemplate: {spec: {version: v1, podTemplate: {spec: {hostname: a}}}}
---
# canonical: {"spec":{"hostname":"a"}}
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: group-at-its-defaults, annotations: {component.deis.io/template-hash: "v1:95fd15da012213fb"}}
spec:
  networkConfig: {subdomainPolicy: Shared}
  leaderWorkerTemplate: {size: 1, restartPolicy: RecreateGroupOnPodRestart, workerTemplate: {spec: {hostname: a}}}
---
# canonical: {"spec.leaderWorkerTemplate.leaderTemplate":{"spec":{"hostname":"l"}},"spec.leaderWorkerTemplate.size":4,"spec.leaderWorkerTemplate.workerTemplate":{"spec":{"hostname":"w"}},"spec.networkConfig":{"subdomainPolicy":"UniquePerReplica"}}
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: group, annotations: {component.deis.io/template-hash: "v1:9f285a8a5006974f"}}
spec:
  networkConfig: {subdomainPolicy: UniquePerReplica}
  leaderWorkerTemplate: {size: 4, leaderTemplate: {spec: {hostname: l}}, workerTemplate: {spec: {hostname: w}}}
