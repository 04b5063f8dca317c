# Output of stackstamp. It is whole if its last line says so.
---
apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1.10"
    component.deis.io/traffic: "v1=90,203846c169=10"
spec:
  selector:
    app: web
    component.deis.io/stack-version: v1
  ports:
    - port: 80
---
apiVersion: v1
kind: Service
metadata:
  name: web-203846c169
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1.10"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "2"
  labels:
    component.deis.io/stack-version: "203846c169"
spec:
  selector:
    app: web
    component.deis.io/stack-version: "203846c169"
  ports:
    - port: 80
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1.10"
data:
  greeting: hello
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web-203846c169
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1.10"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "2"
  labels:
    component.deis.io/stack-version: "203846c169"
data:
  greeting: hello
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-203846c169 # comments, order and quoting stay
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1.10"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/template-hash: "v1:0c64aee95ac8784f"
  labels:
    component.deis.io/stack-version: "203846c169"
spec:
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: "203846c169"
  template:
    metadata:
      labels:
        app: web
        component.deis.io/stack-version: "203846c169"
      annotations:
        component.deis.io/config-hash: "v1:ff870936c6b17554"
    spec:
      containers:
        - name: web
          image: example/web:1.10
          envFrom:
            - configMapRef:
                name: web-203846c169
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1.10"
    component.deis.io/unsplit-backends: "{\"spec.rules[0].backendRefs\":[{\"name\":\"web\",\"port\":80}],\"spec.rules[1].backendRefs\":[{\"name\":\"web\",\"port\":80,\"weight\":4},{\"name\":\"archive\",\"port\":80,\"weight\":1}]}"
spec:
  rules:
    - backendRefs:
        - name: web-v1 # the only one
          port: 80
          weight: 90
        - name: web-203846c169
          port: 80
          weight: 10
    - matches:
        - path: {value: /old}
      backendRefs:
        - {name: web-v1, port: 80, weight: 72}
        - {name: web-203846c169, port: 80, weight: 8}
        - name: archive
          port: 80
          weight: 20
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata:
  name: web
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1.10"
    component.deis.io/unsplit-backends: "{\"spec.rules[0].backendRefs\":[{\"name\":\"web\",\"port\":80}]}"
spec:
  rules:
    - backendRefs:
        - name: web-v1
          port: 80
          weight: 90
        - name: web-203846c169
          port: 80
          weight: 10
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: web
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1.10"
    component.deis.io/unsplit-backends: "{\"spec.http[0].route\":[{\"destination\":{\"host\":\"web\",\"port\":{\"number\":80}}}]}"
spec:
  hosts: [web]
  http:
    - route:
        - destination:
            host: web-v1
            port:
              number: 80
          weight: 90
        - destination:
            host: web-203846c169
            port:
              number: 80
          weight: 10
---
apiVersion: v1
kind: Service
metadata:
  name: web-v1
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1.9"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "1"
  labels:
    component.deis.io/stack-version: v1
spec:
  selector:
    app: web
    component.deis.io/stack-version: v1
  ports:
    - port: 80
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web-v1
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1.9"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "1"
  labels:
    component.deis.io/stack-version: v1
data:
  greeting: hello
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-v1 # comments, order and quoting stay
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1.9"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: "v1:aa49b817be515222"
  labels:
    component.deis.io/stack-version: v1
spec:
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: v1
  template:
    metadata:
      labels:
        app: web
        component.deis.io/stack-version: v1
      annotations:
        component.deis.io/config-hash: "v1:ff870936c6b17554"
    spec:
      containers:
        - name: web
          image: example/web:1.9
          envFrom:
            - configMapRef:
                name: web-v1
---
# End of stackstamp's output.
