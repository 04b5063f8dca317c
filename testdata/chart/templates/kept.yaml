{{- if .Values.kept }}
{{- range $apiVersion, $kind := dict "v1" "ConfigMap" "example.com/v1" "Widget" }}
---
apiVersion: {{ $apiVersion }}
kind: {{ $kind }}
metadata:
  name: kept
  labels: {{- include "labels" $ | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
{{- end }}
{{- end }}
