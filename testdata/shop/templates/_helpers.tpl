{{- /* The top of a Deployment, down to its pod's spec. */}}
{{- define "deployment" -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .name }}
  labels: {app.kubernetes.io/name: shop, app.kubernetes.io/version: {{ .tag | quote }}}
spec:
  {{- with .replicas }}
  replicas: {{ . }}
  {{- end }}
  selector:
    matchLabels: {app: {{ .name }}}
  template:
    metadata:
      labels: {app: {{ .name }}}
      {{- with .annotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
{{- end }}

{{- /* A container that serves the scripts of the ConfigMap `scripts`. */}}
{{- define "server" -}}
image: test.local/busybox:{{ . }}
command: [sh, -c, 'touch /tmp/200 /tmp/500; trap "exit 0" TERM; httpd -f -p 8080 -h /www & wait']
ports: [{name: http, containerPort: 8080}]
readinessProbe: {tcpSocket: {port: http}, periodSeconds: 1, timeoutSeconds: 5}
lifecycle: {preStop: {sleep: {seconds: 3}}}
volumeMounts: [{name: scripts, mountPath: /www/cgi-bin}]
{{- end }}
