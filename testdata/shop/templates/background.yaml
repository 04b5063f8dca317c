{{- if .Values.worker }}
{{ include "deployment" (dict "name" "worker" "tag" .Values.tag "replicas" 1) }}
      terminationGracePeriodSeconds: 1
      containers:
        - {name: worker, image: "test.local/busybox:{{ .Values.tag }}"}
{{- end }}
{{- if .Values.migration }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-{{ .Release.Revision }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: migrate, image: "test.local/busybox:1", args: [echo, {{ .Values.tag | quote }}]}
{{- end }}
