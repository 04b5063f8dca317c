{{- if .Values.worker }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
  labels: {{- include "labels" . | nindent 4 }}
spec:
  selector:
    matchLabels:
      app: worker
  template:
    metadata:
      labels:
        app: worker
    spec:
      containers:
        - name: worker
          image: example/worker:7
          envFrom:
            - configMapRef:
                name: web
{{- end }}
{{- if .Values.route }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
spec:
  rules:
    - backendRefs:
        - name: web
          port: 80
{{- end }}
{{- if .Values.broken }}
---
apiVersion: v1
kind: Service
metadata:
  name: broken
spec:
  ports:
    - port: 70000
{{- end }}
