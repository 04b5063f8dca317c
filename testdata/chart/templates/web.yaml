{{- $token := ternary (randAlphaNum 16) "not-so-secret" .Values.randomSecret }}
apiVersion: v1
kind: Secret
metadata:
  name: web
stringData:
  token: {{ $token | quote }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  greeting: {{ .Values.greeting | quote }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {{- include "labels" . | nindent 4 }}
spec:
  {{- if not .Values.hpa }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  {{- with .Values.deployment }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
      annotations:
        checksum/secret: {{ sha256sum $token | quote }}
    spec:
      {{- with .Values.pod }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
      containers:
        - name: web
          {{- include "server" (dict "tag" .Values.tag "port" .Values.targetPort "behaviour" .Values.behaviour "abrupt" .Values.abrupt) | nindent 10 }}
          envFrom:
            - configMapRef:
                name: web
            - secretRef:
                name: web
          {{- with .Values.container }}
          {{- toYaml . | nindent 10 }}
          {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Values.service }}
spec:
  selector:
    app: web
  ports:
    - port: {{ .Values.port }}
      targetPort: {{ .Values.targetPort }}
{{- if .Values.hpa }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
  minReplicas: {{ .Values.replicas }}
  maxReplicas: 9
{{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
