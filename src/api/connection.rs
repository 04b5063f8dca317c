//! Which cluster to talk to, and as whom: the one that Helm or kubectl would reach with the same flags and variables.

use std::path::PathBuf;
use std::{env, fs};

use ::kube::Config;
use ::kube::config::{
    AuthInfo, Cluster, Context, KubeConfigOptions, Kubeconfig, NamedAuthInfo, NamedCluster, NamedContext,
};

use crate::diagnostic::{Error, Result, clip};

/// The settings that choose a cluster or an identity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Setting {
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

/// Whose spelling is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    /// Helm's.
    Helm,
    /// kubectl's.
    Kubectl,
}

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

    /// The same as flags.
    pub fn flags(&self, tool: Tool) -> Vec<String> {
        let flag = |(setting, value): &(Setting, String)| {
            let (_, helm, _, kubectl) = SPELLINGS[*setting as usize];
            format!("{}={value}", if tool == Tool::Helm { helm } else { kubectl })
        };
        self.0.iter().map(flag).collect()
    }

    /// With Helm's variables, where no flag overrides them.
    pub fn with_helm_variables(mut self) -> Self {
        for (setting, _, variable, _) in SPELLINGS.into_iter().filter(|(_, _, variable, _)| !variable.is_empty()) {
            if let Some(value) =
                env::var(variable).ok().filter(|value| !value.is_empty() && self.get(setting).is_none())
            {
                let values = if setting == Setting::Group { value.split(',').collect() } else { vec![value.as_str()] };
                self.0.extend(values.into_iter().map(|value| (setting, value.to_owned())));
            }
        }
        self
    }

    /// The tokens among the settings, which no message may show.
    pub fn secrets(&self) -> impl Iterator<Item = String> {
        self.get(Setting::Token).map(str::to_owned).into_iter()
    }

    fn get(&self, setting: Setting) -> Option<&str> {
        self.0
            .iter()
            .rfind(|(own, _)| *own == setting)
            .map(|(_, value)| value.as_str())
            .filter(|value| !value.is_empty())
    }

    /// The client's configuration: the kubeconfig with the settings over it or, without a server there, the pod's account.
    pub(super) async fn config(&self) -> Result<Config> {
        let mut kubeconfig = self.kubeconfig()?;
        let context =
            self.get(Setting::Context).map(str::to_owned).or(kubeconfig.current_context.clone()).unwrap_or_default();
        let chosen = kubeconfig.contexts.iter().find(|one| one.name == context).and_then(|one| one.context.clone());
        if chosen.is_none() && !context.is_empty() {
            return Err(Error::new(format!("the kubeconfig has no context {context}"))
                .help("`kubectl config get-contexts` lists them"));
        }
        let chosen = chosen.unwrap_or_default();
        let cluster = kubeconfig.clusters.drain(..).find(|one| one.name == chosen.cluster).and_then(|one| one.cluster);
        let user = kubeconfig
            .auth_infos
            .drain(..)
            .find(|one| Some(&one.name) == chosen.user.as_ref())
            .and_then(|one| one.auth_info);
        let (mut cluster, mut user) = (cluster.unwrap_or_default(), user.unwrap_or_default());
        let mut namespace = chosen.namespace;
        if cluster.server.is_none() && self.get(Setting::Server).is_none() {
            let own = Config::incluster().map_err(|_| {
                Error::new("no cluster is configured").help("set KUBECONFIG, or give --kubeconfig or --kube-context")
            })?;
            cluster.server = Some(own.cluster_url.to_string());
            cluster.certificate_authority = own.root_cert_file.map(|path| path.display().to_string());
            (user, namespace) = (own.auth_info, env::var("POD_NAMESPACE").ok().or(Some(own.default_namespace)));
        }
        self.put_over(&mut cluster, &mut user);
        let (own_proxy, ca_file) =
            (cluster.proxy_url.clone().filter(|url| !url.is_empty()), cluster.certificate_authority.clone());
        let name = || "chosen".to_owned();
        let context = Context { cluster: name(), user: Some(name()), namespace, ..Context::default() };
        let kubeconfig = Kubeconfig {
            clusters: vec![NamedCluster { name: name(), cluster: Some(cluster), ..NamedCluster::default() }],
            auth_infos: vec![NamedAuthInfo { name: name(), auth_info: Some(user), ..NamedAuthInfo::default() }],
            contexts: vec![NamedContext { name: name(), context: Some(context), ..NamedContext::default() }],
            current_context: Some(name()),
            ..Kubeconfig::default()
        };
        let mut config =
            Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await.map_err(|error| {
                Error::new(format!("cannot use the kubeconfig: {}", clip(&error.to_string(), 300)))
                    .notes(ca_file.map(|file| format!("its CA file is {file}")))
            })?;
        // Helm always uses the kubeconfig's own proxy, and never sends loopback traffic through that of the environment.
        let host = config.cluster_url.host().unwrap_or_default().trim_matches(['[', ']']);
        let is_loopback =
            host == "localhost" || host.parse::<std::net::IpAddr>().is_ok_and(|address| address.is_loopback());
        config.proxy_url = own_proxy.and_then(|url| url.parse().ok()).or(config.proxy_url.filter(|_| !is_loopback));
        // The driver tries again itself, and has to see a signal in between.
        config.default_retry = false;
        Ok(config)
    }

    /// The files merged as Helm merges them. Only one that a flag names has to exist.
    fn kubeconfig(&self) -> Result<Kubeconfig> {
        let listed =
            env::var_os("KUBECONFIG").filter(|list| !list.is_empty()).map(|list| env::split_paths(&list).collect());
        let mut files: Vec<PathBuf> =
            listed.unwrap_or_else(|| Vec::from_iter(env::home_dir().map(|home| home.join(".kube/config"))));
        files.retain(|file| fs::exists(file).unwrap_or(false));
        let files = self.get(Setting::Kubeconfig).map_or(files, |file| vec![file.into()]);
        files.iter().try_fold(Kubeconfig::default(), |merged, file| {
            // A parser's message could quote a token.
            let unreadable = |_| {
                Error::new(format!("cannot read the kubeconfig {}", file.display()))
                    .help("see whether `kubectl config view` can")
            };
            Kubeconfig::read_from(file).and_then(|next| merged.merge(next)).map_err(unreadable)
        })
    }

    fn put_over(&self, cluster: &mut Cluster, user: &mut AuthInfo) {
        let given = |setting| self.get(setting).map(str::to_owned);
        if let Some(server) = given(Setting::Server) {
            cluster.server = Some(if server.contains("://") { server } else { format!("https://{server}") });
            cluster.tls_server_name = None;
        }
        let is_insecure =
            given(Setting::Insecure).is_some_and(|value| ["true", "1", "t"].contains(&value.to_lowercase().as_str()));
        if is_insecure || given(Setting::CaFile).is_some() {
            (cluster.certificate_authority, cluster.certificate_authority_data) = (given(Setting::CaFile), None);
            cluster.insecure_skip_tls_verify = Some(is_insecure);
        }
        cluster.tls_server_name = given(Setting::ServerName).or(cluster.tls_server_name.take());
        if let Some(token) = given(Setting::Token) {
            (user.token, user.token_file, user.exec, user.auth_provider) = (Some(token.into()), None, None, None);
        }
        user.impersonate = given(Setting::User).or(user.impersonate.take());
        let groups: Vec<String> =
            self.0.iter().filter(|(setting, _)| *setting == Setting::Group).map(|(_, group)| group.clone()).collect();
        user.impersonate_groups = Some(groups).filter(|groups| !groups.is_empty()).or(user.impersonate_groups.take());
    }
}
