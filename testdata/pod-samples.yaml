# Valid values for the walk over the pod template's OpenAPI schema (tests/real/openapi.rs).

# The template that every case starts from.
base:
  metadata: {labels: {app: a}}
  spec:
    containers: [{name: a, image: "a:1"}]
    volumes: [{name: scratch, emptyDir: {}}, {name: disk, persistentVolumeClaim: {claimName: a}}]
    resourceClaims: [{name: gpu, resourceClaimName: a}]

# A valid value of a type, where its required fields with plain values are not one.
types:
  Container: {name: b, image: "b:1"}
  ObjectMeta: {labels: {app: a}}
  OwnerReference: {apiVersion: v1, kind: Node, name: a, uid: a}
  ManagedFieldsEntry: {operation: Update}
  Quantity: "2"
  IntOrString: 80
  Time: "2020-01-01T00:00:00Z"
  FieldsV1: {"f:a": {}}
  LocalObjectReference: {name: a}
  Volume: {name: a, emptyDir: {}}
  VolumeProjection: {configMap: {name: a}}
  Probe: {exec: {command: [a]}}
  LifecycleHandler: {exec: {command: [a]}}
  ExecAction: {command: [a]}
  EnvVarSource: {fieldRef: {fieldPath: metadata.name}}
  EnvFromSource: {configMapRef: {name: a}}
  ConfigMapEnvSource: {name: a}
  SecretEnvSource: {name: a}
  ConfigMapKeySelector: {name: a, key: a}
  SecretKeySelector: {name: a, key: a}
  FileKeySelector: {volumeName: scratch, path: a, key: a}
  ObjectFieldSelector: {fieldPath: metadata.name}
  ResourceFieldSelector: {resource: limits.cpu, containerName: a}
  DownwardAPIVolumeFile: {path: a, fieldRef: {fieldPath: metadata.name}}
  ConfigMapVolumeSource: {name: a}
  ConfigMapProjection: {name: a}
  SecretProjection: {name: a}
  SecretVolumeSource: {secretName: a}
  ClusterTrustBundleProjection: {name: a, path: a}
  PodCertificateProjection: {signerName: example.com/a, keyType: ED25519, credentialBundlePath: a}
  VolumeMount: {name: scratch, mountPath: /a}
  VolumeDevice: {name: disk, devicePath: /a}
  ResourceClaim: {name: gpu}
  PodResourceClaim: {name: a, resourceClaimName: a}
  ContainerResizePolicy: {resourceName: cpu, restartPolicy: NotRequired}
  ContainerRestartRule: {action: Restart, exitCodes: {operator: In, values: [1]}}
  ContainerRestartRuleOnExitCodes: {operator: In}
  Toleration: {key: a, effect: NoExecute}
  HostAlias: {ip: 127.0.0.1}
  PodDNSConfigOption: {name: a}
  PodOS: {name: linux}
  Sysctl: {name: kernel.sem, value: a}
  SeccompProfile: {type: RuntimeDefault}
  AppArmorProfile: {type: RuntimeDefault}
  NodeSelector: {nodeSelectorTerms: [{}]}
  NodeSelectorRequirement: {key: metadata.name, operator: In, values: [a]}
  LabelSelectorRequirement: {key: a, operator: Exists}
  PodAffinityTerm: {topologyKey: a}
  TopologySpreadConstraint: {maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule}
  PersistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  VolumeResourceRequirements: {requests: {storage: 1Gi}}
  EphemeralVolumeSource: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
  TypedLocalObjectReference: {kind: PersistentVolumeClaim, name: a}
  TypedObjectReference: {kind: PersistentVolumeClaim, name: a}
  AzureDiskVolumeSource: {diskName: a, diskURI: "https://a"}
  FCVolumeSource: {wwids: [a]}
  FlockerVolumeSource: {datasetName: a}
  ImageVolumeSource: {reference: "a:1"}
  ISCSIVolumeSource: {targetPortal: a, iqn: "iqn.2020-01.com.example:a", lun: 1, secretRef: {name: a}}
  NFSVolumeSource: {server: a, path: /a}
  QuobyteVolumeSource: {registry: "a:1", volume: a}
  ScaleIOVolumeSource: {gateway: a, system: a, volumeName: a, secretRef: {name: a}}
  StorageOSVolumeSource: {volumeName: a}

# Types whose valid value has one of several fields: setting another takes this one out.
oneOf:
  Volume: emptyDir
  VolumeProjection: configMap
  Probe: exec
  LifecycleHandler: exec
  EnvVarSource: fieldRef
  EnvFromSource: configMapRef
  DownwardAPIVolumeFile: fieldRef

# A valid value of a field, where the plain value of its type is not one, with what has to go with it.
fields:
  ObjectMeta.labels: {labels: {app: a, b: c}}
  ObjectMeta.finalizers: {finalizers: [example.com/a]}
  PodSpec.dnsPolicy: {dnsPolicy: Default, dnsConfig: {nameservers: [127.0.0.1]}}
  SecurityContext.procMount: {procMount: Default}
  PodSpec.overhead: {overhead: {cpu: "0.0001"}}
  PodSpec.hostNetwork: {hostNetwork: true, containers: [{name: a, image: "a:1", ports: [{containerPort: 80}]}]}
  PodSpec.resources: {resources: {limits: {cpu: "1"}}}
  Container.restartPolicy: {restartPolicy: Always}
  Container.restartPolicyRules: {restartPolicy: Always, restartPolicyRules: [{action: Restart, exitCodes: {operator: In}}]}
  ContainerPort.hostIP: {hostIP: 127.0.0.1}
  ResourceRequirements.limits: {limits: {cpu: "0.5", memory: 1.5Gi}}
  ResourceRequirements.requests: {requests: {cpu: "1e-4"}}
  VolumeResourceRequirements.limits: {limits: {storage: 2Gi}}
  ResourceFieldSelector.divisor: {divisor: 1m}
  ObjectFieldSelector.apiVersion: {apiVersion: v1}
  VolumeMount.recursiveReadOnly: {recursiveReadOnly: Disabled}
  PodSecurityContext.seLinuxChangePolicy: {seLinuxChangePolicy: Recursive}
  SeccompProfile.localhostProfile: {type: Localhost, localhostProfile: a}
  AppArmorProfile.localhostProfile: {type: Localhost, localhostProfile: a}
  WindowsSecurityContextOptions.hostProcess: {hostProcess: false}
  PodDNSConfig.nameservers: {nameservers: [127.0.0.1]}
  PodResourceClaim.resourceClaimTemplateName: {resourceClaimName: null, resourceClaimTemplateName: a}
  LabelSelectorRequirement.values: {operator: In, values: [a]}
  PodAffinityTerm.matchLabelKeys: {labelSelector: {}, matchLabelKeys: [a]}
  PodAffinityTerm.mismatchLabelKeys: {labelSelector: {}, mismatchLabelKeys: [a]}
  TopologySpreadConstraint.matchLabelKeys: {labelSelector: {}, matchLabelKeys: [a]}
  ServiceAccountTokenProjection.expirationSeconds: {expirationSeconds: 600}
  ClusterTrustBundleProjection.signerName: {name: null, signerName: example.com/a}
  ClusterTrustBundleProjection.labelSelector: {name: null, signerName: example.com/a, labelSelector: {}}
  PodCertificateProjection.maxExpirationSeconds: {maxExpirationSeconds: 3600}
  PodCertificateProjection.keyPath: {keyPath: b}
  PodCertificateProjection.certificateChainPath: {certificateChainPath: b}
  FCVolumeSource.targetWWNs: {wwids: null, targetWWNs: [a], lun: 1}
  FlockerVolumeSource.datasetUUID: {datasetName: null, datasetUUID: a}
  ISCSIVolumeSource.initiatorName: {initiatorName: "iqn.2020-01.com.example:a"}
