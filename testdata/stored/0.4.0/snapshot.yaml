apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/traffic: e33adc114b
spec:
  selector:
    app: web
    component.deis.io/stack-version: e33adc114b
  ports:
    - port: 80
---
apiVersion: v1
kind: Service
metadata:
  name: web-e33adc114b
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "1"
  labels:
    component.deis.io/stack-version: e33adc114b
spec:
  selector:
    app: web
    component.deis.io/stack-version: e33adc114b
  ports:
    - port: 80
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
data: "(masked)"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-e33adc114b # comments, order and quoting stay
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/base-name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: "v1:a6ce2e320ab0a084"
  labels:
    component.deis.io/stack-version: e33adc114b
spec:
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: e33adc114b
  template:
    metadata:
      labels:
        app: web
        component.deis.io/stack-version: e33adc114b
    spec:
      containers:
        - name: web
          image: example/web:1.10
          envFrom:
            - configMapRef:
                name: web
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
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
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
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
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
spec:
  hosts: [web]
  http:
    - route:
        - destination:
            host: web
            port:
              number: 80
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: db
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: db
  ingress:
    - from:
        - podSelector: {}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: shop
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
automountServiceAccountToken: false
---
apiVersion: v1
kind: Secret
metadata:
  name: shop
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
stringData:
  password: "(masked)"
---
apiVersion: v1
kind: Secret
metadata:
  name: shop-e33adc114b
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/base-name: shop
    component.deis.io/stack-revision: "1"
  labels:
    component.deis.io/stack-version: e33adc114b
stringData:
  password: "(masked)"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop-e33adc114b
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/base-name: shop
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: "v1:e1696cca76d99a5e"
  labels:
    component.deis.io/stack-version: e33adc114b
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: shop
      component.deis.io/workload: deployment
      component.deis.io/stack-version: e33adc114b
  template:
    metadata:
      labels:
        app.kubernetes.io/name: shop
        component.deis.io/workload: deployment
        component.deis.io/stack-version: e33adc114b
    spec:
      containers:
        - name: shop
          image: "test.local/busybox:1"
          command:
            - sh
            - "-c"
            - "echo answer-1 >/tmp/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /tmp & wait"
          envFrom:
            - secretRef:
                name: shop-e33adc114b
          resources:
            requests:
              cpu: "10m"
          lifecycle:
            preStop:
              sleep:
                seconds: 4
          livenessProbe:
            httpGet:
              port: 8080
            periodSeconds: 2
            timeoutSeconds: 5
          readinessProbe:
            httpGet:
              port: 8080
            periodSeconds: 2
            timeoutSeconds: 5
      serviceAccountName: shop
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-e33adc114b
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/base-name: worker
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: "v1:fa2e8f4f86285160"
    component.deis.io/worker: "true"
  labels:
    component.deis.io/stack-version: e33adc114b
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: worker
      component.deis.io/workload: deployment
      component.deis.io/stack-version: e33adc114b
  template:
    metadata:
      labels:
        app.kubernetes.io/name: worker
        component.deis.io/workload: deployment
        component.deis.io/stack-version: e33adc114b
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: worker
          image: "test.local/busybox:1"
          envFrom:
            - secretRef:
                name: shop-e33adc114b
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/template-hash: "v1:3231205161947eff"
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: db
      component.deis.io/workload: statefulset
  serviceName: db
  template:
    metadata:
      labels:
        app.kubernetes.io/name: db
        component.deis.io/workload: statefulset
    spec:
      terminationGracePeriodSeconds: 1
      volumes:
        - name: data
          emptyDir: {}
      containers:
        - name: db
          image: "test.local/busybox:3"
          volumeMounts:
            - name: data
              mountPath: /data
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/template-hash: "v1:355ce2623a2c5882"
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: agent
      component.deis.io/workload: daemonset
  template:
    metadata:
      labels:
        app.kubernetes.io/name: agent
        component.deis.io/workload: daemonset
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: agent
          image: "test.local/busybox:3"
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/follows-traffic: "true"
    component.deis.io/template-hash: "v1:1f251e9b761fd683"
spec:
  schedule: "0 3 * * *"
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        metadata:
          labels:
            app.kubernetes.io/name: report
            component.deis.io/workload: cronjob
        spec:
          containers:
            - name: report
              image: "test.local/busybox:1"
              args:
                - "true"
          restartPolicy: Never
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: shop-e33adc114b
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/base-name: shop
    component.deis.io/stack-revision: "1"
  labels:
    component.deis.io/stack-version: e33adc114b
spec:
  minReplicas: 2
  maxReplicas: 5
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: shop-e33adc114b
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shop-e33adc114b
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/base-name: shop
    component.deis.io/stack-revision: "1"
  labels:
    component.deis.io/stack-version: e33adc114b
spec:
  maxUnavailable: "50%"
  selector:
    matchLabels:
      app.kubernetes.io/name: shop
      component.deis.io/workload: deployment
      component.deis.io/stack-version: e33adc114b
---
apiVersion: v1
kind: Service
metadata:
  name: shop
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/traffic: e33adc114b
spec:
  selector:
    app.kubernetes.io/name: shop
    component.deis.io/workload: deployment
    component.deis.io/stack-version: e33adc114b
  ports:
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: shop-e33adc114b
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
    component.deis.io/base-name: shop
    component.deis.io/stack-revision: "1"
  labels:
    component.deis.io/stack-version: e33adc114b
spec:
  selector:
    app.kubernetes.io/name: shop
    component.deis.io/workload: deployment
    component.deis.io/stack-version: e33adc114b
  ports:
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: db
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: db
    component.deis.io/workload: statefulset
  ports:
    - port: 5432
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: shop
  annotations:
    component.deis.io/name: shop
    component.deis.io/version: "1"
spec:
  parentRefs:
    - name: gateway
      namespace: default
  hostnames:
    - shop.test
  rules:
    - backendRefs:
        - name: shop
          port: 80
