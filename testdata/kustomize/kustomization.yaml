resources:
  - web.yaml
configMapGenerator:
  - name: web
    literals: [greeting=hello]
labels:
  - pairs: {app.kubernetes.io/part-of: shop}
images:
  - {name: example/web, newTag: "1.0"}
