# The tag of test.local/busybox, which only the cluster of scripts/cluster has. The app answers with it.
tag: "1.0"
# Or `crashes`, `hangs` (it never gets ready), or `wrong` (it is ready, and answers "wrong").
behaviour: healthy
# Whether the pods of web have no preStop hook.
abrupt: false
# The number of pods, or the HPA's minimum.
replicas: 1
hpa: true
service: web
port: 80
targetPort: 8080
greeting: hello
# Merged into the web container.
container: {}
# A second Deployment, whose image does not follow `tag`.
worker: false
# A Secret that is new on each render, with a checksum over it.
randomSecret: false
# An HTTPRoute; needs the Gateway API.
route: false
# The classes to make an Ingress for.
ingresses: []
# Needs Traefik's kinds.
ingressRoute: false
# Further servers with a Service each, by name, with their tags.
components: {}
cronJob: false
# A hook that prints the tag and the greeting.
migration: false
# A ConfigMap and a custom resource that Helm keeps; needs testdata/widget-crd.yaml.
kept: false
# An object that the API server refuses.
broken: false
# Merged into the spec of the Deployment web, and into that of its pods.
deployment: {}
pod: {}
# Further objects, as they are.
objects: []
