apiVersion: v1
kind: ConfigMap
metadata:
  name: api
data:
  # Each request adds one byte to the file of its status.
  index.cgi: |
    #!/bin/sh
    status=200
    [ $((RANDOM % 100)) -ge "$FAILING" ] || status=500
    [ "$STRICT" != true ] || [ "$HTTP_X_PROTOCOL" = "$TAG" ] || status=500
    echo >>/tmp/$status
    printf 'Status: %s\r\n\r\n%s %s\n' $status "$HTTP_X_PROTOCOL" "$TAG"
  metrics: |-
    #!/bin/sh
    printf 'Content-Type: text/plain; version=0.0.4\r\n\r\n# TYPE http_requests_total counter\n'
    for status in 200 500; do echo "http_requests_total{code=\"$status\"} $(wc -c </tmp/$status)"; done
    echo "http_request_duration_seconds_count $(wc -c </tmp/200)"
    echo "http_request_duration_seconds_bucket{le=\"0.5\"} {{ ternary "0" "$(wc -c </tmp/200)" .Values.api.slow }}"
---
{{ include "deployment" (dict "name" "api" "tag" .Values.tag "replicas" .Values.api.replicas "annotations" (dict "prometheus.io/port" "8080" "prometheus.io/path" "/cgi-bin/metrics")) }}
      volumes: [{name: scripts, configMap: {name: api, defaultMode: 0555}}]
      containers:
        - name: api
          {{- include "server" .Values.tag | nindent 10 }}
          env:
            - {name: TAG, value: {{ .Values.tag | quote }}}
            - {name: FAILING, value: {{ .Values.api.failing | quote }}}
            - {name: STRICT, value: {{ .Values.api.strict | quote }}}
---
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  selector: {app: api}
  ports: [{port: 80, targetPort: http}]
