//! What a stack keeps for later, in a ConfigMap or Secret of its own. Most stacks have nothing to keep.

use data_encoding::BASE64;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::fault::Fault;
use super::generated;
use super::legacy;
use super::lineup::Lineup;
use super::version::Version;
use crate::diagnostic::Result;
use crate::kube::{Identity, Object, keys};

const PURPOSE: &str = "store";
const KEY: &str = "stack.json";

/// The content of one stack's store.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Store {
    /// The entry objects that its render had otherwise than the output has them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forms: Vec<StoredForm>,
    /// Objects that are out of the cluster for a while.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub set_aside: Vec<Value>,
    /// What was wrong with these forms in the chart itself, and so must not stop a switch to them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Fault>,
    #[serde(skip_serializing)]
    chart_faults: Vec<String>,
}

/// One entry object as a stack's render had it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredForm {
    /// Which object.
    pub id: Identity,
    /// Its value; nothing if the render lacked it.
    pub form: Option<Value>,
}

/// Whether `object` is a stack's store.
pub fn is_store(object: &Object) -> bool {
    generated::is_generated(object) && object.annotation(keys::GENERATED) == Some(PURPOSE)
}

impl Store {
    /// A store of `forms`, which had these `faults` in the chart.
    pub fn new(forms: Vec<StoredForm>, faults: Vec<Fault>) -> Self {
        Self { forms, faults, ..Self::default() }
    }

    /// Reads the store `object`.
    pub fn read(object: &Object) -> Result<Self> {
        // serde's message could quote a key.
        let store = object.data().get(KEY).and_then(|bytes| serde_json::from_slice::<Self>(bytes).ok());
        let is_object = |value: &Value| value["kind"].is_string() && value["metadata"]["name"].is_string();
        let is_sound = |store: &Self| {
            store.forms.iter().filter_map(|stored| stored.form.as_ref()).chain(&store.set_aside).all(is_object)
        };
        let mut store = store.filter(is_sound).ok_or_else(|| {
            object.error(format!("its {KEY} is damaged")).help("restore this object from an earlier output")
        })?;
        store.faults.extend(store.chart_faults.drain(..).filter_map(|sentence| legacy::fault(&sentence)));
        Ok(store)
    }

    /// The object that holds it, beside `model`, another of the stack. Keys and Secrets make it a Secret.
    pub fn to_object(&self, model: &Object, version: &Version, lineup: &Lineup) -> Result<Object> {
        let text = format!("{:#}\n", json!(self));
        let mut values = self.forms.iter().filter_map(|stored| stored.form.as_ref()).chain(&self.set_aside);
        let is_secret = text.contains("PRIVATE KEY")
            || values.any(|value| value["kind"] == "Secret" || !value["spec"]["tls"]["key"].is_null());
        let mut value = generated::beside(model, if is_secret { "Secret" } else { "ConfigMap" });
        value["data"] = json!({KEY: if is_secret { BASE64.encode(text.as_bytes()) } else { text }});
        generated::member(value, "-stackstamp", PURPOSE, version, lineup)
    }
}
