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
      terminationGracePeriodSeconds: 1
      containers:
        - name: worker
          image: test.local/busybox:1
          readinessProbe: {exec: {command: ["true"]}, initialDelaySeconds: 2}
          envFrom:
            - configMapRef:
                name: web
{{- end }}
{{- range $name, $tag := .Values.components }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
spec:
  selector:
    matchLabels:
      app: {{ $name }}
  template:
    metadata:
      labels:
        app: {{ $name }}
    spec:
      containers:
        - name: {{ $name }}
          {{- include "server" (dict "tag" $tag "port" 8080 "behaviour" "healthy") | nindent 10 }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
spec:
  selector:
    app: {{ $name }}
  ports:
    - port: 80
      targetPort: 8080
{{- end }}
{{- if .Values.cronJob }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
spec:
  schedule: "0 0 29 2 *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: test.local/busybox:{{ .Values.tag }}
              envFrom:
                - secretRef:
                    name: web
{{- end }}
{{- if .Values.migration }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-{{ .Release.Revision }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade,pre-rollback
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: test.local/busybox:1
          args: [echo, {{ printf "%v %s" .Values.tag .Values.greeting | quote }}]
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
{{- range .Values.objects }}
---
{{ toYaml . }}
{{- end }}
