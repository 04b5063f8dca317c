//! The words that Helm was started with. It passes on none of them to a post-renderer.

use super::{Helm, ReleaseName};
use crate::diagnostic::{Error, Result};

/// Helm's flags that choose a cluster or say how to talk to it, and that take a value.
#[rustfmt::skip]
const CLUSTER_FLAGS: [&str; 10] = [
    "--kube-context", "--kubeconfig", "--kube-apiserver", "--kube-token", "--kube-as-user", "--kube-as-group",
    "--kube-ca-file", "--kube-tls-server-name", "--burst-limit", "--qps",
];
const INSECURE: &str = "--kube-insecure-skip-tls-verify";

/// Helm's arguments, without the program's name.
#[derive(Debug, Clone, Default)]
pub struct CommandLine(pub Vec<String>);

impl CommandLine {
    /// The values of a flag that has these spellings, in order.
    pub fn values<'a>(&'a self, spellings: &'a [&str]) -> impl Iterator<Item = &'a str> {
        self.0.iter().enumerate().filter_map(move |(position, word)| {
            spellings.iter().find_map(|flag| match word.strip_prefix(flag)? {
                "" => self.0.get(position + 1).map(String::as_str),
                rest => rest.strip_prefix('=').or((flag.len() == 2).then_some(rest)),
            })
        })
    }

    /// Whether a flag that needs no value is on.
    pub fn has(&self, flag: &str) -> bool {
        let last = self
            .0
            .iter()
            .rev()
            .find_map(|word| word.strip_prefix(flag).filter(|rest| rest.is_empty() || rest.starts_with('=')));
        last.is_some_and(|rest| rest != "=false")
    }

    /// The words, but for these `flags` and their values.
    pub fn without(&self, flags: &[&str]) -> Vec<&str> {
        let (mut rest, mut words) = (Vec::new(), self.0.iter().map(String::as_str));
        while let Some(word) = words.next() {
            if flags.contains(&word) {
                words.next();
            } else if !word.split_once('=').is_some_and(|(flag, _)| flags.contains(&flag)) {
                rest.push(word);
            }
        }
        rest
    }

    /// The flags that choose the cluster, to be given to another run of Helm.
    pub fn cluster_flags(&self) -> Vec<String> {
        let with_values = CLUSTER_FLAGS
            .iter()
            .flat_map(|flag| self.values(std::slice::from_ref(flag)).map(move |value| format!("{flag}={value}")));
        with_values.chain(self.0.iter().filter(|word| word.starts_with(INSECURE)).cloned()).collect()
    }

    /// The namespace that a flag names.
    fn namespace(&self) -> Option<&str> {
        self.values(&["--namespace", "-n"]).last()
    }

    /// Whether it installs or upgrades a release, as against only rendering one.
    fn changes_cluster(&self) -> bool {
        self.command().is_some_and(|position| self.0[position] != "template")
    }

    /// The words that could be the release's name; none if that cannot be told. A word after a flag may be the flag's
    /// value, so the name is at the latest the first word that follows no flag.
    fn release_names(&self) -> Vec<&str> {
        let words = self.command().map_or(&[][..], |position| &self.0[position..]);
        let is_flag = |word: &str| word.starts_with('-');
        let plain = words.windows(2).filter(|pair| !is_flag(&pair[1]));
        let plain: Vec<(&str, bool)> =
            plain.map(|pair| (pair[1].as_str(), !is_flag(&pair[0]) || pair[0].contains('='))).collect();
        // `helm template CHART` needs no name.
        if !self.changes_cluster() && plain.iter().filter(|(_, is_certain)| *is_certain).count() < 2 {
            return Vec::new();
        }
        let end = plain.iter().position(|(_, is_certain)| *is_certain).map_or(plain.len(), |first| first + 1);
        plain[..end].iter().map(|(word, _)| *word).collect()
    }

    /// Refuses `release` if this Helm works on another one, whose stacks would be replaced by that release's.
    pub fn check_target(&self, release: &ReleaseName) -> Result<()> {
        let namespace = match self.namespace() {
            None if self.changes_cluster() => Some(Helm::default_namespace(&self.cluster_flags())?),
            named => named.map(str::to_owned),
        };
        let names = self.release_names();
        let other = match namespace {
            Some(namespace) if namespace != release.namespace => format!("in the namespace {namespace}"),
            _ if !names.is_empty() && !names.contains(&release.name.as_str()) => "on another release".into(),
            _ => return Ok(()),
        };
        let help = "name the release that Helm works on; is STACKSTAMP_RELEASE still exported from an earlier one?";
        Err(Error::new(format!("--release names {release}, but Helm works {other}")).help(help))
    }

    fn command(&self) -> Option<usize> {
        self.0.iter().position(|word| matches!(word.as_str(), "install" | "upgrade" | "template"))
    }
}

#[cfg(test)]
mod tests {
    use super::CommandLine;

    fn line(text: &str) -> CommandLine {
        CommandLine(text.split(' ').map(Into::into).collect())
    }

    #[test]
    fn the_release_and_the_namespace_are_found_wherever_they_stand() {
        for (text, names, namespace) in [
            ("upgrade web ./chart -n shop", &["web"][..], Some("shop")),
            ("-nshop upgrade --install web api", &["web", "api"], Some("shop")),
            ("upgrade --namespace=a --set x=1 --wait=true web chart --namespace b", &["x=1", "web"], Some("b")),
            ("template ./chart --post-renderer stackstamp --no-hooks", &[], None),
            ("template web ./chart", &["web"], None),
        ] {
            assert_eq!((&line(text).release_names()[..], line(text).namespace()), (names, namespace), "{text}");
        }
    }

    #[test]
    fn cluster_flags_are_passed_on() {
        let flags = line(
            "upgrade a b --kube-as-group x --kube-token=t --kube-as-group=y --kube-insecure-skip-tls-verify --wait",
        )
        .cluster_flags();
        assert_eq!(
            flags,
            ["--kube-token=t", "--kube-as-group=x", "--kube-as-group=y", "--kube-insecure-skip-tls-verify"]
        );
    }
}
