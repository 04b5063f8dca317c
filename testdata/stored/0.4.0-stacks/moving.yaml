# Output of stackstamp. It is whole if its last line says so.
---
apiVersion: v1
kind: Secret
metadata: {name: db, annotations: {component.deis.io/name: web, component.deis.io/version: "2"}}
stringData: {user: web}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: db, annotations: {component.deis.io/name: db, component.deis.io/version: "2"}}
spec: {target: {name: db, creationPolicy: Merge}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web-0c21240cc5, annotations: {component.deis.io/name: web, component.deis.io/version: "2", component.deis.io/base-name: web, component.deis.io/stack-revision: "1", component.deis.io/template-hash: "v1:c24cd81a40c6ac07"}, labels: {component.deis.io/stack-version: "0c21240cc5"}}
spec:
  selector: {matchLabels: {app: web, component.deis.io/stack-version: "0c21240cc5"}}
  template:
    metadata: {labels: {app: web, component.deis.io/stack-version: "0c21240cc5"}}
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 1
              podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web, component.deis.io/stack-version: "0c21240cc5"}}}
      containers: [{name: web, image: "web:2", envFrom: [{secretRef: {name: db}}]}]
---
apiVersion: v1
kind: Service
metadata: {name: web, annotations: {konghq.com/plugins: key-auth, component.deis.io/name: web, component.deis.io/version: "2"}}
spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: web-0c21240cc5, annotations: {component.deis.io/name: web, component.deis.io/version: "2", component.deis.io/base-name: web, component.deis.io/stack-revision: "1", konghq.com/plugins: key-auth}, labels: {component.deis.io/stack-version: "0c21240cc5"}}
spec: {selector: {app: web, component.deis.io/stack-version: "0c21240cc5"}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web-0c21240cc5, annotations: {component.deis.io/name: web, component.deis.io/version: "2", component.deis.io/base-name: web, component.deis.io/stack-revision: "1"}, labels: {component.deis.io/stack-version: "0c21240cc5"}}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web-0c21240cc5}, minReplicas: 3, maxReplicas: 9}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web-0c21240cc5, annotations: {component.deis.io/name: web, component.deis.io/version: "2", component.deis.io/base-name: web, component.deis.io/stack-revision: "1"}, labels: {component.deis.io/stack-version: "0c21240cc5"}}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web, component.deis.io/stack-version: "0c21240cc5"}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web, annotations: {component.deis.io/name: web, component.deis.io/version: "2"}}
spec: {rules: [{backendRefs: [{name: web, port: 80}]}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: web, annotations: {component.deis.io/name: web, component.deis.io/version: "2"}}
spec: {targetRefs: [{group: "", kind: Service, name: web}], validation: {hostname: web.example.com}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, annotations: {component.deis.io/name: web, component.deis.io/version: "1", component.deis.io/template-hash: "v1:ee31b449329e0275"}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 1
              podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
      containers: [{name: web, image: "web:1", envFrom: [{secretRef: {name: db}}]}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, annotations: {component.deis.io/name: web, component.deis.io/version: "1", component.deis.io/chart-values: "{\"spec.selector.matchExpressions\":null}"}}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}, matchExpressions: [{key: component.deis.io/stack-version, operator: DoesNotExist}]}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata:
  name: web-0c21240cc5
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "2"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/generated: policy
  labels:
    component.deis.io/stack-version: "0c21240cc5"
spec:
  targetRefs:
    - group: ""
      kind: Service
      name: web-0c21240cc5
  validation:
    hostname: web.example.com
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web-stackstamp-0c21240cc5
  labels:
    component.deis.io/stack-version: "0c21240cc5"
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "2"
    component.deis.io/base-name: web-stackstamp
    component.deis.io/stack-revision: "1"
    component.deis.io/generated: store
data:
  stack.json: |
    {
      "setAside": [
        {
          "apiVersion": "autoscaling/v2",
          "kind": "HorizontalPodAutoscaler",
          "metadata": {
            "name": "web",
            "annotations": {
              "component.deis.io/name": "web",
              "component.deis.io/version": "1"
            }
          },
          "spec": {
            "scaleTargetRef": {
              "apiVersion": "apps/v1",
              "kind": "Deployment",
              "name": "web"
            },
            "minReplicas": 3,
            "maxReplicas": 9
          }
        }
      ]
    }
---
# End of stackstamp's output.
