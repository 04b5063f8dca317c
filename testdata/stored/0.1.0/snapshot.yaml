apiVersion: v1
kind: Service
metadata:
  name: web
  labels:
    team: payments
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/traffic: e107a70d6a
spec:
  selector:
    app: web
    component.deis.io/stack-version: e107a70d6a
  ports:
    - port: 80
---
apiVersion: v1
kind: Service
metadata:
  name: web-e107a70d6a
  labels:
    team: payments
    component.deis.io/stack-version: e107a70d6a
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "1"
spec:
  selector:
    app: web
    component.deis.io/stack-version: e107a70d6a
  ports:
    - port: 80
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels:
    team: payments
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
data:
  greeting: hello
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web-e107a70d6a
  labels:
    team: payments
    component.deis.io/stack-version: e107a70d6a
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "1"
data:
  greeting: hello
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-e107a70d6a # comments, order and quoting stay
  labels:
    team: payments
    component.deis.io/stack-version: e107a70d6a
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: "v1:b6b320cf1301979c"
spec:
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: e107a70d6a
  template:
    metadata:
      labels:
        app: web
        component.deis.io/stack-version: e107a70d6a
    spec:
      containers:
        - name: web
          image: example/web:1.10
          envFrom:
            - configMapRef:
                name: web-e107a70d6a
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
  labels:
    team: payments
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
spec:
  rules:
    - backendRefs:
        - name: web # the only one
          port: 80
    - matches:
        - path: {value: /old}
      backendRefs:
        - {name: web, port: 80, weight: 4}
        - {name: archive, port: 80, weight: 1}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata:
  name: web
  labels:
    team: payments
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
spec:
  rules:
    - backendRefs:
        - name: web
          port: 80
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: web
  labels:
    team: payments
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
spec:
  hosts: [web]
  http:
    - route:
        - destination:
            host: web
            port:
              number: 80
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
  labels:
    team: payments
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
data:
  workers: "4"
  debug: "off"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop-e107a70d6a
  labels:
    team: payments
    component.deis.io/stack-version: e107a70d6a
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/base-name: shop
    component.deis.io/stack-revision: "1"
data:
  workers: "4"
  debug: "off"
---
apiVersion: v1
kind: Secret
metadata:
  name: shop
  labels:
    team: payments
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
stringData:
  token: "(masked)"
---
apiVersion: v1
kind: Secret
metadata:
  name: shop-e107a70d6a
  labels:
    team: payments
    component.deis.io/stack-version: e107a70d6a
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/base-name: shop
    component.deis.io/stack-revision: "1"
stringData:
  token: "(masked)"
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: uploads
  labels:
    team: payments
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
spec:
  accessModes:
    - ReadWriteMany
  resources:
    requests:
      storage: "1Gi"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop-e107a70d6a
  labels:
    team: storefront
    component.deis.io/stack-version: e107a70d6a
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/base-name: shop
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: "v1:f015245d8aa58e7c"
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: shop
      component.deis.io/workload: deployment
      component.deis.io/stack-version: e107a70d6a
  template:
    metadata:
      labels:
        app.kubernetes.io/name: shop
        component.deis.io/workload: deployment
        team: storefront
        component.deis.io/stack-version: e107a70d6a
    spec:
      containers:
        - name: shop
          image: "example/shop:1.10"
          envFrom:
            - configMapRef:
                name: shop-e107a70d6a
          volumeMounts:
            - name: uploads
              mountPath: /uploads
            - name: token
              mountPath: /token
          livenessProbe:
            httpGet:
              path: /up
              port: 8080
          readinessProbe:
            httpGet:
              path: /up
              port: 8080
      volumes:
        - name: token
          secret:
            secretName: shop-e107a70d6a
            defaultMode: 420
        - name: uploads
          persistentVolumeClaim:
            claimName: uploads
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: git-e107a70d6a
  labels:
    team: payments
    component.deis.io/stack-version: e107a70d6a
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/base-name: git
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: "v1:5389b9190dec76b3"
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: git
      component.deis.io/workload: deployment
      component.deis.io/stack-version: e107a70d6a
  template:
    metadata:
      labels:
        app.kubernetes.io/name: git
        component.deis.io/workload: deployment
        component.deis.io/stack-version: e107a70d6a
    spec:
      containers:
        - name: git
          image: "example/git:2"
---
apiVersion: batch/v1
kind: Job
metadata:
  name: shop-e107a70d6a
  labels:
    team: payments
    component.deis.io/stack-version: e107a70d6a
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/base-name: shop
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: "v1:adc1d61beddb42cb"
spec:
  backoffLimit: 2
  template:
    metadata:
      labels:
        app.kubernetes.io/name: shop
        component.deis.io/workload: job
        component.deis.io/stack-version: e107a70d6a
    spec:
      containers:
        - name: shop
          image: "example/shop:1.10"
          args:
            - migrate
      restartPolicy: Never
---
apiVersion: v1
kind: Service
metadata:
  name: shop
  labels:
    team: payments
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/traffic: e107a70d6a
spec:
  selector:
    app.kubernetes.io/name: shop
    component.deis.io/workload: deployment
    component.deis.io/stack-version: e107a70d6a
  ports:
    - port: 80
      targetPort: 8080
      name: port-80
    - port: 9090
      protocol: UDP
      name: port-9090-udp
---
apiVersion: v1
kind: Service
metadata:
  name: shop-e107a70d6a
  labels:
    team: payments
    component.deis.io/stack-version: e107a70d6a
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/base-name: shop
    component.deis.io/stack-revision: "1"
spec:
  selector:
    app.kubernetes.io/name: shop
    component.deis.io/workload: deployment
    component.deis.io/stack-version: e107a70d6a
  ports:
    - port: 80
      targetPort: 8080
      name: port-80
    - port: 9090
      protocol: UDP
      name: port-9090-udp
---
apiVersion: v1
kind: Service
metadata:
  name: git
  labels:
    team: payments
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/traffic: e107a70d6a
spec:
  selector:
    app.kubernetes.io/name: git
    component.deis.io/workload: deployment
    component.deis.io/stack-version: e107a70d6a
  ports:
    - port: 22
      targetPort: 22
---
apiVersion: v1
kind: Service
metadata:
  name: git-e107a70d6a
  labels:
    team: payments
    component.deis.io/stack-version: e107a70d6a
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
    component.deis.io/base-name: git
    component.deis.io/stack-revision: "1"
spec:
  selector:
    app.kubernetes.io/name: git
    component.deis.io/workload: deployment
    component.deis.io/stack-version: e107a70d6a
  ports:
    - port: 22
      targetPort: 22
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  labels:
    team: payments
  annotations:
    owner: "payments@example.com"
    component.deis.io/name: shop
    component.deis.io/version: "1.10"
spec:
  defaultBackend:
    service:
      name: shop
      port:
        number: 80
