{{- define "labels" -}}
app.kubernetes.io/name: web
app.kubernetes.io/version: {{ .Values.tag | quote }}
{{- end }}

{{- /* A container that answers every request with its tag. */}}
{{- define "server" -}}
image: test.local/busybox:{{ .tag }}
imagePullPolicy: Never
env:
  - {name: BEHAVIOUR, value: {{ .behaviour }}}
command:
  - sh
  - -c
  - |
    [ $BEHAVIOUR != crashes ] || { echo "no way in with $token"; echo cannot reach the database >/dev/termination-log; exit 3; }
    [ $BEHAVIOUR != hangs ] || sleep 3600
    [ $BEHAVIOUR = wrong ] && echo wrong >/tmp/index.html || echo {{ .tag }} >/tmp/index.html
    trap 'exit 0' TERM
    httpd -f -p {{ .port }} -h /tmp & wait
readinessProbe: {httpGet: {port: {{ .port }}}, periodSeconds: 1, timeoutSeconds: 5}
{{- if not .abrupt }}
# Routers need a moment to learn that a pod is going.
lifecycle: {preStop: {sleep: {seconds: 4}}}
{{- end }}
{{- end }}
