//! Finds references by the keys around them, at any depth, and so without the program's table of paths.

use serde_json::Value;

/// The key above a name, the name's own key, and the kind that it names. `*` is any key.
const BY_KEY: [(&str, &str, &str); 18] = [
    ("configMap", "name", "ConfigMap"),
    ("configMapRef", "name", "ConfigMap"),
    ("configMapKeyRef", "name", "ConfigMap"),
    ("secret", "name", "Secret"),
    ("secretRef", "name", "Secret"),
    ("secretKeyRef", "name", "Secret"),
    ("imagePullSecrets", "name", "Secret"),
    ("*", "secretName", "Secret"),
    ("*", "claimName", "PersistentVolumeClaim"),
    ("*", "serviceAccountName", "ServiceAccount"),
    ("*", "serviceAccount", "ServiceAccount"),
    ("*", "serviceName", "Service"),
    ("service", "name", "Service"),
    ("backendRefs", "name", "Service"),
    ("destination", "host", "Service"),
    ("spec", "host", "Service"),
    ("scaleTargetRef", "name", "Deployment"),
    ("parentRefs", "name", "Gateway"),
];

/// Every `Kind/name` that `object` names.
pub fn references(object: &Value) -> Vec<String> {
    let mut found = Vec::new();
    if object["kind"] != "CustomResourceDefinition" {
        search(object, "", &mut found);
    }
    found
}

fn search(value: &Value, above: &str, found: &mut Vec<String>) {
    value.as_array().into_iter().flatten().for_each(|item| search(item, above, found));
    for (key, child) in value.as_object().into_iter().flatten().filter(|(key, _)| *key != "metadata") {
        let beside = value["kind"].as_str().filter(|_| key == "name");
        let by_key = BY_KEY.iter().find(|(parent, own, _)| own == key && (*parent == above || *parent == "*"));
        if let Some((kind, name)) = beside.or(by_key.map(|(.., kind)| *kind)).zip(child.as_str()) {
            found.push(match (kind, key.as_str()) {
                ("ImageStreamTag", _) => format!("ImageStream/{}", name.split(':').next().unwrap()),
                (_, "host") => format!("{kind}/{}", name.split('.').next().unwrap()),
                _ => format!("{kind}/{name}"),
            });
        }
        search(child, key, found);
    }
}
