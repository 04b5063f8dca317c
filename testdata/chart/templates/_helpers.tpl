{{- define "labels" -}}
app.kubernetes.io/name: web
app.kubernetes.io/version: {{ .Values.tag | quote }}
{{- end }}
