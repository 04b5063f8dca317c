# Output of stackstamp. It is whole if its last line says so.
---
apiVersion: v1
kind: Secret
metadata: {name: db, annotations: {component.deis.io/name: web, component.deis.io/version: "1"}}
stringData: {user: web}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: db, annotations: {component.deis.io/name: db, component.deis.io/version: "1"}}
spec: {target: {name: db, creationPolicy: Merge}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web-dd7ddf71b1, annotations: {component.deis.io/name: web, component.deis.io/version: "1", component.deis.io/base-name: web, component.deis.io/stack-revision: "1", component.deis.io/template-hash: "v1:e36ffe3ac087c687"}, labels: {component.deis.io/stack-version: dd7ddf71b1}}
spec:
  selector: {matchLabels: {app: web, component.deis.io/stack-version: dd7ddf71b1}}
  template:
    metadata: {labels: {app: web, component.deis.io/stack-version: dd7ddf71b1}}
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 1
              podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web, component.deis.io/stack-version: dd7ddf71b1}}}
      containers: [{name: web, image: "web:1", envFrom: [{secretRef: {name: db}}]}]
---
apiVersion: v1
kind: Service
metadata: {name: web, annotations: {konghq.com/plugins: key-auth, component.deis.io/name: web, component.deis.io/version: "1", component.deis.io/traffic: dd7ddf71b1}}
spec: {selector: {app: web, component.deis.io/stack-version: dd7ddf71b1}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: web-dd7ddf71b1, annotations: {component.deis.io/name: web, component.deis.io/version: "1", component.deis.io/base-name: web, component.deis.io/stack-revision: "1", konghq.com/plugins: key-auth}, labels: {component.deis.io/stack-version: dd7ddf71b1}}
spec: {selector: {app: web, component.deis.io/stack-version: dd7ddf71b1}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web-dd7ddf71b1, annotations: {component.deis.io/name: web, component.deis.io/version: "1", component.deis.io/base-name: web, component.deis.io/stack-revision: "1"}, labels: {component.deis.io/stack-version: dd7ddf71b1}}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web-dd7ddf71b1}, minReplicas: 3, maxReplicas: 9}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web-dd7ddf71b1, annotations: {component.deis.io/name: web, component.deis.io/version: "1", component.deis.io/base-name: web, component.deis.io/stack-revision: "1"}, labels: {component.deis.io/stack-version: dd7ddf71b1}}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web, component.deis.io/stack-version: dd7ddf71b1}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web, annotations: {component.deis.io/name: web, component.deis.io/version: "1"}}
spec: {rules: [{backendRefs: [{name: web, port: 80}]}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: web, annotations: {component.deis.io/name: web, component.deis.io/version: "1"}}
spec: {targetRefs: [{group: "", kind: Service, name: web}], validation: {hostname: web.example.com}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata:
  name: web-dd7ddf71b1
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/generated: policy
  labels:
    component.deis.io/stack-version: dd7ddf71b1
spec:
  targetRefs:
    - group: ""
      kind: Service
      name: web-dd7ddf71b1
  validation:
    hostname: web.example.com
---
# End of stackstamp's output.
