//! One cluster, one user and one namespace, resolved as client-go resolves them.
//!
//! Helm and kubectl read their kubeconfig anew at each start. So they get this one, which cannot change under them.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use ::kube::Config;
use serde_json::{Map, Value, json};

use super::connection::{Connection, Setting};
use crate::diagnostic::{Error, Result, clip};
use crate::kube::describe;
use crate::yaml::File;

/// Where a kubeconfig's entries name files.
const PATHS: [(&str, &str); 4] = [
    ("clusters", "/cluster/certificate-authority"),
    ("users", "/user/client-certificate"),
    ("users", "/user/client-key"),
    ("users", "/user/tokenFile"),
];

/// The cluster and the user of one command.
#[derive(Debug, Clone)]
pub struct Kubeconfig {
    cluster: Value,
    user: Value,
    /// The namespace where no flag and no variable names one.
    pub namespace: String,
}

impl Kubeconfig {
    /// The files with the settings over them or, without a server there, the pod's service account.
    pub fn resolve(connection: &Connection) -> Result<Self> {
        let files = files(connection).iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
        let current = files.iter().find_map(|file| file["current-context"].as_str());
        let context = match connection.get(Setting::Context).or(current) {
            None => Value::Null,
            Some(name) => entry(&files, "context", Some(name)).ok_or_else(|| {
                Error::new(format!("the kubeconfig has no context {name}"))
                    .help("`kubectl config get-contexts` lists them")
            })?,
        };
        let pod = Config::incluster().ok();
        let of_pod = pod.as_ref().map(|pod| variable("POD_NAMESPACE").unwrap_or(pod.default_namespace.clone()));
        let mut resolved = Self {
            cluster: entry(&files, "cluster", context["cluster"].as_str()).unwrap_or_default(),
            user: entry(&files, "user", context["user"].as_str()).unwrap_or_default(),
            namespace: context["namespace"].as_str().map(str::to_owned).or(of_pod).unwrap_or("default".into()),
        };
        if resolved.cluster["server"].is_null() && connection.get(Setting::Server).is_none() {
            let pod = pod.ok_or_else(|| {
                Error::new("no cluster is configured").help("set KUBECONFIG, or give --kubeconfig or --kube-context")
            })?;
            resolved.cluster =
                json!({"server": pod.cluster_url.to_string(), "certificate-authority": pod.root_cert_file});
            resolved.user = json!({"tokenFile": pod.auth_info.token_file});
        }
        resolved.put_over(connection);
        drop_empty(&mut resolved.cluster);
        drop_empty(&mut resolved.user);
        Ok(resolved)
    }

    fn put_over(&mut self, connection: &Connection) {
        let Self { cluster, user, .. } = self;
        if let Some(server) = connection.get(Setting::Server) {
            cluster["server"] = server.into();
            cluster["tls-server-name"] = Value::Null;
        }
        let is_insecure = connection
            .get(Setting::Insecure)
            .is_some_and(|on| ["true", "1", "t"].contains(&on.to_lowercase().as_str()));
        let authority = connection.get(Setting::CaFile).and_then(|file| path::absolute(file).ok());
        if is_insecure || authority.is_some() {
            cluster["certificate-authority"] = json!(authority);
            cluster["certificate-authority-data"] = Value::Null;
            cluster["insecure-skip-tls-verify"] = is_insecure.into();
        }
        if let Some(name) = connection.get(Setting::ServerName) {
            cluster["tls-server-name"] = name.into();
        }
        for (setting, field) in [(Setting::Token, "token"), (Setting::User, "as")] {
            if let Some(value) = connection.get(setting) {
                user[field] = value.into();
            }
        }
        if connection.get(Setting::Group).is_some() {
            user["as-groups"] = connection.all(Setting::Group).collect();
        }
        let server = cluster["server"].as_str().unwrap_or_default();
        if !server.contains("://") {
            cluster["server"] = format!("http://{server}").into();
        }
    }

    /// The texts in it that no message may show.
    pub fn secrets(&self) -> Vec<String> {
        let proxies = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"].into_iter().filter_map(variable);
        let proxies = proxies.chain(self.cluster["proxy-url"].as_str().map(str::to_owned));
        let passwords = proxies.filter_map(|url| Some(url.rsplit_once('@')?.0.rsplit_once(':')?.1.to_owned()));
        passwords.chain(["token", "password"].iter().filter_map(|key| Some(self.user[key].as_str()?.into()))).collect()
    }

    /// Holds Helm or kubectl to this cluster and this user, by a file in the private `folder`.
    pub fn hold(&self, program: &mut Command, folder: &Path) -> io::Result<()> {
        let file = folder.join("kubeconfig");
        let mut options = fs::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        serde_json::to_writer(options.write(true).create(true).truncate(true).open(&file)?, &self.whole(&self.user))?;
        for variable in Connection::variables() {
            program.env_remove(variable);
        }
        program.env("KUBECONFIG", file);
        Ok(())
    }

    fn whole(&self, user: &Value) -> Value {
        json!({
            "apiVersion": "v1", "kind": "Config", "current-context": "chosen",
            "clusters": [{"name": "chosen", "cluster": self.cluster}],
            "users": [{"name": "chosen", "user": user}],
            "contexts": [{"name": "chosen", "context": {"cluster": "chosen", "user": "chosen", "namespace": self.namespace}}],
        })
    }

    /// The configuration of our own client, with the token that a token file has right now.
    pub(super) fn config(&self) -> Result<Config> {
        let unusable = |why: String| {
            let file = self.cluster["certificate-authority"].as_str();
            Error::new(format!("cannot use the kubeconfig: {}", clip(&why, 300)))
                .notes(file.map(|file| format!("its CA file is {file}")))
        };
        // serde's message could quote a token.
        let typed: ::kube::config::Kubeconfig = serde_json::from_value(self.whole(&self.credentials()?.into()))
            .map_err(|_| unusable("a field has the wrong type".into()))?;
        let mut config = Config::try_from(typed).map_err(|error| unusable(error.to_string()))?;
        // Helm always uses the kubeconfig's own proxy, and never sends loopback traffic through that of the environment.
        let host = config.cluster_url.host().unwrap_or_default().trim_matches(['[', ']']);
        let is_loopback = host == "localhost" || host.parse::<std::net::IpAddr>().is_ok_and(|one| one.is_loopback());
        let of_environment = config.proxy_url.take().filter(|_| !is_loopback).map(|url| url.to_string());
        config.proxy_url = self.cluster["proxy-url"].as_str().map(str::to_owned).or(of_environment).and_then(|url| {
            let scheme = if url.contains("://") { "" } else { "http://" };
            format!("{scheme}{url}").parse().ok()
        });
        // The engine tries again itself, and has to see a signal in between.
        config.default_retry = false;
        Ok(config)
    }

    /// The user, with only those credentials that client-go would send.
    fn credentials(&self) -> Result<Map<String, Value>> {
        let mut user = self.user.as_object().cloned().unwrap_or_default();
        if !self.cluster["server"].as_str().is_some_and(|server| server.starts_with("https://")) {
            user.retain(|field, _| field == "as" || field.starts_with("as-"));
        }
        if let Some(Value::String(file)) = user.remove("tokenFile") {
            match fs::read_to_string(&file) {
                Ok(token) => drop(user.insert("token".into(), token.trim().into())),
                Err(_) if user.contains_key("token") => {}
                Err(error) => {
                    return Err(Error::new(format!("cannot read the kubeconfig's token file {file}: {error}")));
                }
            }
        }
        let has_own = ["token", "username", "client-certificate", "client-certificate-data"];
        if has_own.iter().any(|field| user.contains_key(*field)) {
            user.remove("exec");
        }
        if user.contains_key("token") {
            user.remove("auth-provider");
        }
        Ok(user)
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// The files, of which the first to have a value wins. Only one that a flag names has to exist.
fn files(connection: &Connection) -> Vec<PathBuf> {
    if let Some(file) = connection.get(Setting::Kubeconfig) {
        return vec![file.into()];
    }
    let mut files: Vec<PathBuf> = match variable("KUBECONFIG") {
        Some(list) => env::split_paths(&list).collect(),
        None => Vec::from_iter(env::home_dir().map(|home| home.join(".kube/config"))),
    };
    files.retain(|file| fs::exists(file).unwrap_or(false));
    files
}

/// One file, with no empty value and no relative path.
fn read(path: &Path) -> Result<Value> {
    // A parser's message could quote a token.
    let unreadable = || {
        Error::new(format!("cannot read the kubeconfig {}", path.display()))
            .help("see whether `kubectl config view` can")
    };
    let file = File::decode("kubeconfig", fs::read(path).map_err(|_| unreadable())?).map_err(|_| unreadable())?;
    let documents = describe::read(&[file]).map_err(|_| unreadable())?;
    let mut config = documents.iter().map(|one| one.root.to_json()).find(|one| !one.is_null()).unwrap_or(json!({}));
    if !config.is_object() {
        return Err(unreadable());
    }
    drop_empty(&mut config);
    let folder = path::absolute(path).map_err(|_| unreadable())?.with_file_name("");
    for (list, field) in PATHS.into_iter().chain([("users", "/user/exec/command")]) {
        for named in config[list].as_array_mut().into_iter().flatten() {
            // A command without a folder is looked for on the PATH.
            if let Some(Value::String(file)) = named.pointer_mut(field)
                && (!field.ends_with("command") || file.contains(path::is_separator))
            {
                *file = folder.join(&file).display().to_string();
            }
        }
    }
    Ok(config)
}

/// The cluster, user or context with this `name`.
fn entry(files: &[Value], what: &str, name: Option<&str>) -> Option<Value> {
    let mut all = files.iter().filter_map(|file| file[format!("{what}s")].as_array()).flatten();
    let found = &all.find(|named| named["name"].as_str() == name)?[what];
    Some(if found.is_object() { found.clone() } else { json!({}) })
}

/// client-go takes an empty value for none. What a plugin is given stays as it is.
fn drop_empty(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, value| !value.is_null() && value != "");
            let settings = fields.iter_mut().filter(|(field, _)| !["env", "extension"].contains(&field.as_str()));
            settings.for_each(|(_, value)| drop_empty(value));
        }
        Value::Array(items) => items.iter_mut().for_each(drop_empty),
        _ => {}
    }
}
