//! Keeping values and the data of Secrets out of what is printed. Helm's, the API server's and the pods' words can quote them.

use std::cell::RefCell;

use data_encoding::BASE64;

use crate::diagnostic::Error;
use crate::kube::Object;

/// The texts that no line may show.
#[derive(Default)]
pub struct Secrets(RefCell<Vec<String>>);

impl Secrets {
    /// Notes texts that must not be shown. Very short ones would only garble a message, and protect nothing.
    pub fn add(&self, texts: impl IntoIterator<Item = String>) {
        let mut secrets = self.0.borrow_mut();
        secrets.extend(texts.into_iter().filter(|text| text.len() >= 6));
        secrets.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
        secrets.dedup();
    }

    /// The same for the data of the Secrets among `objects`.
    pub fn add_data(&self, objects: &[Object]) {
        let values = objects.iter().filter(|object| object.is("Secret")).flat_map(|secret| secret.data().into_values());
        self.add(values.flat_map(|bytes| {
            // A log is printed line by line, so each line of a key or a file is hidden on its own too.
            let text = String::from_utf8_lossy(&bytes);
            Vec::from_iter(
                [&*text]
                    .into_iter()
                    .chain(text.lines())
                    .map(|part| part.trim().to_owned())
                    .chain([BASE64.encode(&bytes)]),
            )
        }));
    }

    /// `text` without what must not be shown.
    pub fn scrub(&self, text: &str) -> String {
        self.0.borrow().iter().fold(text.to_owned(), |text, secret| text.replace(secret, "(hidden)"))
    }

    /// The same for an error.
    pub fn scrub_error(&self, mut error: Error) -> Error {
        let details = &mut *error.0;
        [&mut details.message].into_iter().chain(&mut details.notes).for_each(|text| *text = self.scrub(text));
        error
    }
}
