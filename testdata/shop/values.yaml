# The tag of the images, which only the cluster of scripts/cluster has. An answer is the frontend's tag and the API's.
tag: "1"
greeting: hello
frontend:
  replicas: 1
  # With `nginx` the API's name stands in a config file, and with `busybox` in an environment variable.
  kind: nginx
  # An HPA, in the place of `replicas`.
  hpa: false
api:
  replicas: 1
  # The percentage of its requests that it fails.
  failing: 0
  # Whether it fails the requests of a frontend with another tag.
  strict: false
  # Whether its metrics say that every request was slow.
  slow: false
worker: true
# The kind of route: `route` for an HTTPRoute, or the class of an Ingress.
way: route
# A hook that prints the tag.
migration: false
