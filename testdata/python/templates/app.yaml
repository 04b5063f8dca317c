apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  flask: |
    import itertools, logging, time
    from flask import Flask
    from prometheus_flask_exporter import PrometheusMetrics
    logging.getLogger("werkzeug").disabled = True
    app, count = Flask("shop"), itertools.count()
    PrometheusMetrics(app)
    @app.get("/healthz")
    def health():
        return "ok"
    @app.get("/")
    def index():
        time.sleep({{ .Values.delay }} / 1000)
        return "{{ .Values.tag }}", 500 if next(count) * {{ .Values.failing }} % 100 < {{ .Values.failing }} else 200
    app.run("0.0.0.0", 8080)
  fastapi: |
    import itertools, time, uvicorn
    from fastapi import FastAPI, Response
    from prometheus_fastapi_instrumentator import Instrumentator
    app, count = FastAPI(), itertools.count()
    @app.get("/healthz")
    def health():
        return "ok"
    @app.get("/")
    def index():
        time.sleep({{ .Values.delay }} / 1000)
        return Response("{{ .Values.tag }}", 500 if next(count) * {{ .Values.failing }} % 100 < {{ .Values.failing }} else 200)
    Instrumentator().instrument(app).expose(app, should_gzip=True)
    uvicorn.run(app, host="0.0.0.0", port=8080, log_level="warning")
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      terminationGracePeriodSeconds: 2
      volumes:
        - {name: app, configMap: {name: web}}
        - {name: python, hostPath: {path: {{ .Values.home }}}}
        - {name: lib, hostPath: {path: /lib}}
        - {name: lib64, hostPath: {path: /lib64}}
      containers:
        - name: web
          image: test.local/busybox:{{ .Values.tag }}
          command: [{{ .Values.home }}/bin/python, -I, /app/{{ .Values.framework }}]
          readinessProbe: {httpGet: {path: /healthz, port: 8080}, periodSeconds: 2, timeoutSeconds: 10}
          volumeMounts:
            - {name: app, mountPath: /app}
            - {name: python, mountPath: {{ .Values.home }}, readOnly: true}
            - {name: lib, mountPath: /lib, readOnly: true}
            - {name: lib64, mountPath: /lib64, readOnly: true}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
