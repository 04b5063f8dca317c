//! Keeping values and the data of Secrets out of what is printed. Helm's, the API server's and the pods' words can quote them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use data_encoding::BASE64;
use serde_json::Value;

use crate::diagnostic::Error;
use crate::kube::Object;

/// Parts of the keys under which people give secrets.
const SECRET_KEYS: [&str; 9] =
    ["password", "passwd", "passphrase", "secret", "token", "credential", "auth", "dsn", "salt"];

/// The ends of keys whose values only name or describe a secret.
const HARMLESS_ENDS: [&str; 9] =
    ["name", "existingsecret", "enabled", "type", "tag", "image", "repository", "registry", "version"];

/// The texts that no line may show.
#[derive(Default)]
pub struct Secrets {
    hidden: RefCell<Vec<String>>,
    /// Images, kinds and names. Whoever may list the release's objects can read them, and a message needs them.
    public: RefCell<BTreeSet<String>>,
}

impl Secrets {
    /// Notes texts that must not be shown. Very short ones would only garble a message, and protect nothing.
    pub fn add(&self, texts: impl IntoIterator<Item = String>) {
        let mut secrets = self.hidden.borrow_mut();
        secrets.extend(texts.into_iter().filter(|text| text.len() >= 6));
        secrets.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
        secrets.dedup();
    }

    /// The same for the data of the Secrets among `objects`.
    pub fn add_data(&self, objects: &[Object]) {
        let values = objects.iter().filter(|object| object.is("Secret")).flat_map(|secret| secret.data().into_values());
        for bytes in values {
            // A log is printed line by line, so each line of a key or a file is hidden on its own too.
            let text = String::from_utf8_lossy(&bytes);
            let parts = [&*text].into_iter().chain(text.lines()).map(|part| part.trim().to_owned());
            self.add(parts.chain([BASE64.encode(&bytes)]));
        }
        let mut public = self.public.borrow_mut();
        for object in objects {
            public.extend([object.kind().to_owned(), format!("{}/{}", object.kind(), object.name())]);
            for image in object.images() {
                public.extend([image, image.rsplit('/').next().unwrap_or(image)].map(str::to_owned));
            }
        }
    }

    /// `text` without what must not be shown.
    pub fn scrub(&self, text: &str) -> String {
        let public = self.public.borrow();
        let mut text = text.to_owned();
        for secret in self.hidden.borrow().iter() {
            let found: Vec<usize> = text.match_indices(secret).map(|(start, _)| start).collect();
            for start in found.into_iter().rev() {
                let end = start + secret.len();
                let covers = |word: &String| {
                    text.match_indices(word).any(|(first, _)| first <= start && end <= first + word.len())
                };
                if !public.iter().any(covers) {
                    text.replace_range(start..end, "(hidden)");
                }
            }
        }
        text
    }

    /// The same for an error.
    pub fn scrub_error(&self, mut error: Error) -> Error {
        let details = &mut *error.0;
        [&mut details.message].into_iter().chain(&mut details.notes).for_each(|text| *text = self.scrub(text));
        error
    }
}

/// Whether the key of a value, such as `db.rootPassword`, looks like that of a secret.
pub fn is_secret_key(key: &str) -> bool {
    let key = key.to_lowercase();
    let own = key.rsplit('.').next().unwrap_or_default();
    let is_secret = SECRET_KEYS.iter().any(|part| key.contains(part)) || own.ends_with("key") || own.ends_with("pass");
    is_secret && !HARMLESS_ENDS.iter().any(|end| own.ends_with(end))
}

/// The password in an address such as `postgres://app:PASSWORD@db`.
pub fn url_password(text: &str) -> Option<String> {
    Some(text.split_once("://")?.1.rsplit_once('@')?.0.split_once(':')?.1.to_owned())
}

/// Adds the texts in `value`, which stands at `key`, whose keys look like those of secrets.
pub fn add_json_secrets(value: &Value, key: &str, secrets: &mut Vec<String>) {
    match value {
        Value::String(text) if is_secret_key(key) => secrets.push(text.clone()),
        Value::Array(items) => items.iter().for_each(|item| add_json_secrets(item, key, secrets)),
        Value::Object(fields) => fields.iter().for_each(|(key, field)| add_json_secrets(field, key, secrets)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_looks_like_a_secret_is_one() {
        for key in ["db.rootPassword", "apiKey", "auth.github", "env.API_TOKEN", "secrets.smtp", "zitadel.masterkey"] {
            assert!(is_secret_key(key), "{key}");
        }
        for key in ["image.tag", "strategy.type", "tls.secretName", "auth.existingSecret", "oauth.image.tag"] {
            assert!(!is_secret_key(key), "{key}");
        }
        assert_eq!(url_password("postgres://app:p@ss@db/shop").as_deref(), Some("p@ss"));
    }

    #[test]
    fn an_image_is_shown_even_if_a_secret_has_its_name() {
        let secret =
            json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, "stringData": {"a": "postgres"}});
        let spec = json!({"containers": [{"image": "library/postgres:18"}]});
        let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": spec});
        let secrets = Secrets::default();
        secrets.add_data(&[secret, pod].map(|value| Object::from_json(&value).unwrap()));
        assert_eq!(secrets.scrub("postgres:18 has the password postgres"), "postgres:18 has the password (hidden)");
    }
}
