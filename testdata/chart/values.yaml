tag: "1.0"
greeting: hello
# Merged into the web container.
container: {}
# A second Deployment, whose image does not follow `tag`.
worker: false
# A Secret that is new on each render, with a checksum over it.
randomSecret: false
# An HTTPRoute; needs the Gateway API.
route: false
# A ConfigMap and a custom resource that Helm keeps; needs testdata/widget-crd.yaml.
kept: false
# An object that the API server refuses.
broken: false
