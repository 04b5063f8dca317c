# Every setting, for a render that has a Deployment and a Service called web.
appVersion: 1.10
namespace: retail
components:
  - {match: "ConfigMap/*", name: settings, appVersion: "7.4"}
stack: {version: hash, keep: 3, shared: [ConfigMap/web], versioned: [], dropOriginals: false}
rollOnConfig: true
references:
  - {kind: Pipeline, path: "spec.steps[].configRef.name", target: ConfigMap}
hash:
  ignore: ["metadata.labels['helm.sh/chart']"]
  templates: [{kind: Worker, path: spec.podTemplate}]
patches:
  - {target: Deployment/web, jsonPatch: [{op: add, path: /spec/replicas, value: 3}]}
  - {target: Service, mergePatch: {spec: {sessionAffinity: ClientIP}}}
