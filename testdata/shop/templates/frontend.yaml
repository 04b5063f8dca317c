{{- $own := .Values.frontend }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: frontend
data:
  {{- if eq $own.kind "nginx" }}
  default.conf: |-
    server {
      listen 8080;
      location /greeting { return 200 {{ .Values.greeting }}; }
      location / { proxy_pass http://api; proxy_set_header X-Protocol {{ .Values.tag }}; }
    }
  {{- else }}
  index.cgi: |
    #!/bin/sh
    answer=$(wget -qO- --header "X-Protocol: {{ .Values.tag }}" "$API") && status=200 || status=502
    printf 'Status: %s\r\n\r\n%s\n' $status "$answer"
  {{- end }}
---
{{ include "deployment" (dict "name" "frontend" "tag" .Values.tag "replicas" (ternary 0 $own.replicas $own.hpa)) }}
      volumes: [{name: scripts, configMap: {name: frontend, defaultMode: 0555}}]
      containers:
        - name: frontend
          {{- if eq $own.kind "nginx" }}
          image: test.local/nginx:{{ .Values.tag }}
          ports: [{name: http, containerPort: 8080}]
          readinessProbe: {httpGet: {port: http, path: /greeting}, periodSeconds: 1, timeoutSeconds: 5}
          lifecycle: {preStop: {sleep: {seconds: 3}}}
          volumeMounts: [{name: scripts, mountPath: /etc/nginx/conf.d}]
          {{- else }}
          {{- include "server" .Values.tag | nindent 10 }}
          env: [{name: API, value: "http://api/"}]
          {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: frontend
spec:
  selector: {app: frontend}
  ports: [{port: 80, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: frontend
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: frontend}
{{- if $own.hpa }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: frontend
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: frontend}
  minReplicas: {{ $own.replicas }}
  maxReplicas: 9
{{- end }}
---
{{- if eq .Values.way "route" }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: shop
spec:
  parentRefs: [{name: gateway, namespace: default}]
  hostnames: [route.{{ .Release.Namespace }}.test]
  rules: [{backendRefs: [{name: frontend, port: 80}]}]
{{- else }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
spec:
  ingressClassName: {{ .Values.way }}
  rules:
    - host: {{ .Values.way }}.{{ .Release.Namespace }}.test
      http:
        paths: [{path: /, pathType: Prefix, backend: {service: {name: frontend, port: {number: 80}}}}]
{{- end }}
