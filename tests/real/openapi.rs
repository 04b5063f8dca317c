//! Every field of the pod template in the API server's own schema, sent absent, null, zero and set: hashes must be
//! equal exactly where the templates that the server stores are.

use std::collections::BTreeMap;
use std::thread;

use serde_json::{Value, json};

use crate::common::project_file;
use crate::shell::{Helm, Shell, json_stream};

/// A default server drops the fields whose paths hold these, since their feature gates are off.
const GATED: [&str; 8] = [
    ".clusterTrustBundle",
    ".containers[].restartPolicy",
    ".fileKeyRef",
    ".hostnameOverride",
    ".podCertificate",
    ".restartPolicyRules",
    ".stopSignal",
    ".volumes[].image",
];

/// No template may set the fields whose paths hold these to more than zero.
const REFUSED: [&str; 4] = [
    ".ephemeralContainers",
    ".readinessProbe.terminationGracePeriodSeconds",
    ".spec.resources.claims",
    ".volumeClaimTemplate.metadata.",
];

/// One field, and templates that differ in nothing else.
struct Field {
    path: String,
    /// Where it is in a template.
    pointer: String,
    /// The first has it set to a valid value.
    variants: Vec<Value>,
}

struct Walker {
    schemas: Value,
    samples: Value,
}

impl Walker {
    /// The name and the definition of the type that `schema` is or refers to.
    fn resolve<'a>(&'a self, schema: &'a Value) -> (&'a str, &'a Value) {
        let Some(reference) = schema["$ref"].as_str().or(schema["allOf"][0]["$ref"].as_str()) else {
            return ("", schema);
        };
        (reference.rsplit('.').next().unwrap(), &self.schemas[reference.rsplit('/').next().unwrap()])
    }

    fn valid(&self, schema: &Value) -> Value {
        let (name, definition) = self.resolve(schema);
        match (&self.samples["types"][name], definition["type"].as_str().unwrap_or_default()) {
            (Value::Null, "array") => json!([self.valid(&definition["items"])]),
            (Value::Null, "object") if definition["properties"].is_null() => {
                json!({"a": self.valid(&definition["additionalProperties"])})
            }
            (Value::Null, "object") => {
                let required = definition["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
                required.map(|key| (key, self.valid(&definition["properties"][key]))).collect()
            }
            (Value::Null, "string") => {
                definition["enum"].as_array().map_or("a".into(), |values| values[values.len() - 1].clone())
            }
            (Value::Null, "integer") => 1.into(),
            (Value::Null, _) => true.into(),
            (sample, _) => sample.clone(),
        }
    }

    /// The zero of the type, what else it can be, and near misses of the valid value.
    fn others(&self, schema: &Value, valid: &Value) -> Vec<Value> {
        let (_, definition) = self.resolve(schema);
        let mut others = match valid {
            Value::Bool(flag) => vec![json!(!flag)],
            Value::Number(number) => vec![json!(0), json!(number.as_i64().unwrap() + 1)],
            Value::String(text) => vec![json!(""), json!("0"), json!(format!("{text}0"))],
            Value::Array(_) => vec![json!([]), json!([null])],
            _ if definition["properties"].is_null() => {
                vec![json!({}), json!({"cpu": null}), json!({"cpu": ""}), json!({"cpu": "0"})]
            }
            _ => vec![json!({})],
        };
        // An init container's other restart policies are behind a feature gate, like whole fields in `GATED`.
        others.retain(|other| *valid != "Always" || *other == "");
        others.extend(definition["enum"].as_array().into_iter().flatten().cloned());
        others.push(Value::Null);
        others
    }

    /// Adds the fields of the object at `pointer` in `template`, and all below them.
    fn walk(&self, schema: &Value, template: &Value, pointer: &str, path: &str, fields: &mut Vec<Field>) {
        let (name, definition) = self.resolve(schema);
        for (key, schema) in definition["properties"].as_object().into_iter().flatten() {
            let mut template = template.clone();
            let object = template.pointer_mut(pointer).unwrap();
            let is_alternative = !self.resolve(schema).0.is_empty();
            if let Some(usual) = self.samples["oneOf"][name].as_str().filter(|usual| is_alternative && usual != key) {
                object.as_object_mut().unwrap().remove(usual);
            }
            json_patch::merge(object, self.samples["fields"].get(format!("{name}.{key}")).unwrap_or(&json!({})));
            if object[key].is_null() {
                object[key] = self.valid(schema);
            }
            let with = |value: Option<Value>| {
                let mut variant = template.clone();
                let object = variant.pointer_mut(pointer).and_then(Value::as_object_mut).unwrap();
                object.remove(key);
                object.extend(value.map(|value| (key.clone(), value)));
                variant
            };
            let (path, pointer) = (format!("{path}.{key}"), format!("{pointer}/{key}"));
            let others = self.others(schema, template.pointer(&pointer).unwrap()).into_iter().map(Some);
            let variants = [template.clone(), with(None)].into_iter().chain(others.map(with)).collect();
            fields.push(Field { path: path.clone(), pointer: pointer.clone(), variants });
            match schema.get("items") {
                // No template may have these.
                _ if key == "ephemeralContainers" => {}
                Some(items) => {
                    let (mut template, item) = (
                        template.clone(),
                        format!("{pointer}/{}", template.pointer(&pointer).unwrap().as_array().unwrap().len()),
                    );
                    let list = template.pointer_mut(&pointer).and_then(Value::as_array_mut).unwrap();
                    let is_base = self.samples["base"].pointer(&pointer).is_some();
                    list.extend(is_base.then(|| self.valid(items)));
                    if key == "initContainers" {
                        // Only a sidecar may have probes.
                        list[0]["restartPolicy"] = "Always".into();
                    }
                    self.walk(
                        items,
                        &template,
                        &if is_base { item } else { format!("{pointer}/0") },
                        &format!("{path}[]"),
                        fields,
                    );
                }
                None => self.walk(schema, &template, &pointer, &path, fields),
            }
        }
    }
}

fn list(kind: &str, templates: impl Iterator<Item = (usize, Value)>) -> String {
    let object = |(number, template): (usize, Value)| {
        let metadata = json!({"name": format!("t{number}")});
        match kind {
            "Deployment" => {
                json!({"apiVersion": "apps/v1", "kind": kind, "metadata": metadata, "spec": {"selector": {"matchLabels": {"app": "a"}}, "template": template}})
            }
            _ => json!({"apiVersion": "v1", "kind": kind, "metadata": metadata, "template": template}),
        }
    };
    json!({"apiVersion": "v1", "kind": "List", "items": templates.map(object).collect::<Value>()}).to_string()
}

/// What the server stores for each template that it accepts in this kind, by position.
fn store(shell: &Shell, kind: &str, templates: &[Value]) -> BTreeMap<usize, Value> {
    // kubectl limits its own rate.
    const CLIENTS: usize = 6;
    let send = |client: usize| {
        shell.dir.write(
            &format!("{client}.json"),
            list(kind, templates.iter().cloned().enumerate().skip(client).step_by(CLIENTS)),
        );
        json_stream(
            &shell.run(&format!("kubectl create --dry-run=server --validate=false -o json -f {client}.json")).stdout,
        )
        .0
    };
    let stored: Vec<Value> = thread::scope(|scope| {
        (0..CLIENTS)
            .map(|client| scope.spawn(move || send(client)))
            .collect::<Vec<_>>()
            .into_iter()
            .flat_map(|client| client.join().unwrap())
            .collect()
    });
    let entry = |object: &Value| {
        (
            object["metadata"]["name"].as_str().unwrap()[1..].parse().unwrap(),
            object.get("template").unwrap_or(&object["spec"]["template"]).clone(),
        )
    };
    stored.iter().map(entry).collect()
}

fn hashes<'a>(shell: &Shell, templates: impl Iterator<Item = &'a Value>) -> Vec<Value> {
    let report = shell.dir.run("hash -o json", list("Deployment", templates.cloned().enumerate())).json(0);
    report["workloads"].as_array().unwrap().iter().map(|workload| workload["hash"].clone()).collect()
}

/// One variant of a field that the server accepted.
struct Accepted {
    shown: String,
    stored: Value,
    sent_hash: Value,
    stored_hash: Value,
}

/// For each field, the variants that the server accepts in this kind, and whether it kept the valid value.
fn send(shell: &Shell, kind: &str, fields: &[Field]) -> Vec<(Vec<Accepted>, bool)> {
    let templates: Vec<Value> = fields.iter().flat_map(|field| field.variants.clone()).collect();
    let stored = store(shell, kind, &templates);
    let sent_hashes = hashes(shell, templates.iter());
    let stored_hashes: BTreeMap<&usize, Value> = stored.keys().zip(hashes(shell, stored.values())).collect();
    let mut end = 0;
    let answer = |field: &Field| {
        let start = end;
        end += field.variants.len();
        let accepted = stored.range(start..end).map(|(number, stored)| Accepted {
            shown: templates[*number].pointer(&field.pointer).map_or("absent".into(), Value::to_string),
            stored: stored.clone(),
            sent_hash: sent_hashes[*number].clone(),
            stored_hash: stored_hashes[number].clone(),
        });
        (accepted.collect(), stored.get(&start).is_some_and(|set| set.pointer(&field.pointer).is_some()))
    };
    fields.iter().map(answer).collect()
}

/// Returns the number of pairs.
fn compare(path: &str, accepted: &[Accepted], wrong: &mut Vec<String>) -> usize {
    for (position, one) in accepted.iter().enumerate() {
        if one.sent_hash != one.stored_hash {
            wrong.push(format!("{path}: {} hashes otherwise once stored: {}", one.shown, one.stored));
        }
        for other in &accepted[..position] {
            let is_alike = one.stored == other.stored;
            if (one.sent_hash == other.sent_hash) != is_alike {
                wrong.push(format!("{path}: {} and {} are stored alike: {is_alike}", one.shown, other.shown));
            }
        }
    }
    (0..accepted.len()).sum()
}

#[test]
fn hashes_are_equal_exactly_where_stored_templates_are() {
    let shell = Shell::new(Helm::Three);
    let document: Value = serde_json::from_str(&shell.ok("kubectl get --raw /openapi/v3/apis/apps/v1")).unwrap();
    let samples = yaml_serde::from_str(&project_file("testdata/pod-samples.yaml")).unwrap();
    let walker = Walker { schemas: document["components"]["schemas"].clone(), samples };
    let mut fields = Vec::new();
    walker.walk(&json!({"$ref": "/io.k8s.api.core.v1.PodTemplateSpec"}), &walker.samples["base"], "", "", &mut fields);
    let is_among = |parts: &[&str], field: &Field| parts.iter().any(|part| field.path.contains(part));
    let (total, mut pairs, mut gated, mut wrong) = (fields.len(), 0, 0, Vec::new());

    // A few fields are allowed in some templates, but not in a Deployment's.
    for (kind, is_last) in [("Deployment", false), ("PodTemplate", true)] {
        let answers = send(&shell, kind, &fields);
        for (field, (accepted, is_kept)) in std::mem::take(&mut fields).into_iter().zip(answers) {
            if is_among(&GATED, &field) && !is_kept {
                gated += 1;
                continue;
            }
            if is_kept || is_last {
                pairs += compare(&field.path, &accepted, &mut wrong);
            }
            fields.extend((!is_kept).then_some(field));
        }
    }
    println!("{total} fields, of which {gated} are gated and {} can only be zero; {pairs} pairs", fields.len());
    let unproven = fields.iter().filter(|field| !is_among(&REFUSED, field));
    wrong.extend(unproven.map(|field| format!("{}: the server kept no value", field.path)));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(total > 900 && pairs > 5 * total);
}
