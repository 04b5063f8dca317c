//! The flags and variables that choose a cluster or an identity.

use std::env;

/// The settings that choose a cluster or an identity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Kubeconfig,
    Context,
    Server,
    Token,
    User,
    Group,
    CaFile,
    ServerName,
    Insecure,
}

/// Each setting, with Helm's flag, Helm's variable, and kubectl's flag.
const SPELLINGS: [(Setting, &str, &str, &str); 9] = [
    (Setting::Kubeconfig, "--kubeconfig", "", "--kubeconfig"),
    (Setting::Context, "--kube-context", "HELM_KUBECONTEXT", "--context"),
    (Setting::Server, "--kube-apiserver", "HELM_KUBEAPISERVER", "--server"),
    (Setting::Token, "--kube-token", "HELM_KUBETOKEN", "--token"),
    (Setting::User, "--kube-as-user", "HELM_KUBEASUSER", "--as"),
    (Setting::Group, "--kube-as-group", "HELM_KUBEASGROUPS", "--as-group"),
    (Setting::CaFile, "--kube-ca-file", "HELM_KUBECAFILE", "--certificate-authority"),
    (Setting::ServerName, "--kube-tls-server-name", "HELM_KUBETLS_SERVER_NAME", "--tls-server-name"),
    (
        Setting::Insecure,
        "--kube-insecure-skip-tls-verify",
        "HELM_KUBEINSECURE_SKIP_TLS_VERIFY",
        "--insecure-skip-tls-verify",
    ),
];

/// The settings that were given, in order.
#[derive(Debug, Clone, Default)]
pub struct Connection(Vec<(Setting, String)>);

impl Connection {
    /// Takes the settings out of `words`, in either tool's spelling, and returns the other words too.
    pub fn of_flags(words: impl IntoIterator<Item = String>) -> (Self, Vec<String>) {
        let (mut settings, mut rest, mut words) = (Vec::new(), Vec::new(), words.into_iter());
        while let Some(word) = words.next() {
            let (flag, value) =
                word.split_once('=').map_or((word.as_str(), None), |(flag, value)| (flag, Some(value.to_owned())));
            match SPELLINGS.iter().find(|(_, helm, _, kubectl)| flag == *helm || flag == *kubectl) {
                Some((Setting::Insecure, ..)) => {
                    settings.push((Setting::Insecure, value.unwrap_or_else(|| "true".into())))
                }
                Some((setting, ..)) => settings.extend(value.or_else(|| words.next()).map(|value| (*setting, value))),
                None => rest.push(word),
            }
        }
        (Self(settings), rest)
    }

    /// The same as Helm's flags.
    pub fn flags(&self) -> Vec<String> {
        self.0.iter().map(|(setting, value)| format!("{}={value}", SPELLINGS[*setting as usize].1)).collect()
    }

    /// With Helm's variables, where no flag overrides them. An empty flag does.
    pub fn with_helm_variables(mut self) -> Self {
        for (setting, _, variable, _) in SPELLINGS.into_iter().filter(|(_, _, variable, _)| !variable.is_empty()) {
            let has_flag = self.0.iter().any(|(own, _)| *own == setting);
            let Some(value) = env::var(variable).ok().filter(|value| !has_flag && !value.is_empty()) else { continue };
            let values = if setting == Setting::Group { value.split(',').collect() } else { vec![value.as_str()] };
            self.0.extend(values.into_iter().map(|value| (setting, value.to_owned())));
        }
        self
    }

    /// The names of Helm's variables for these settings.
    pub(super) fn variables() -> impl Iterator<Item = &'static str> {
        SPELLINGS.into_iter().map(|(_, _, variable, _)| variable).filter(|variable| !variable.is_empty())
    }

    /// The values of a setting, in order.
    pub(super) fn all(&self, setting: Setting) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(own, _)| *own == setting).map(|(_, value)| value.as_str())
    }

    /// The last value of a setting, unless that is empty.
    pub(super) fn get(&self, setting: Setting) -> Option<&str> {
        self.all(setting).last().filter(|value| !value.is_empty())
    }
}
