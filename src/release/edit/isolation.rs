//! `--isolate`: `hostAliases` by which a stack's pods reach the stack's own Services under the originals' names.

use serde_json::{Value, json};

use crate::diagnostic::Result;
use crate::kube::{Object, keys, namespace};
use crate::release::model::{Addresses, Version, overlay};
use crate::yaml::{Node, Path};

/// Gives the Services of `stack` their `addresses`, and its pods an alias for each.
pub fn apply(objects: &mut [Object], stack: &Version, addresses: &Addresses) -> Result<()> {
    let mut services = Vec::new();
    for copy in objects.iter_mut().filter(|object| object.is("Service") && stack.holds(object)) {
        let key = |key: &&String| key.split_once('/').is_some_and(|(_, name)| name == copy.name());
        let is_here = |key: &&String| namespace::may_be_same(key.split('/').next(), copy.namespace());
        let Some(key) = addresses.keys().filter(key).find(is_here) else { continue };
        let namespace = key.split('/').next().unwrap_or_default();
        services.push((copy.base_name().to_owned(), namespace, &addresses[key]));
        overlay::put_on(copy, keys::CHART_VALUES, [(Path::of("spec.clusterIP"), addresses[key].as_str().into())])?;
    }
    for workload in objects.iter_mut().filter(|object| object.is_workload() && stack.holds(object)) {
        let aliases = services.iter().map(|(name, namespace, address)| {
            let is_near = namespace::may_be_same(Some(namespace), workload.namespace());
            let qualified = ["", ".svc", ".svc.cluster.local"].map(|domain| format!("{name}.{namespace}{domain}"));
            json!({"ip": address, "hostnames": Vec::from_iter(is_near.then(|| name.clone()).into_iter().chain(qualified))})
        });
        let aliases: Vec<Value> = aliases.collect();
        let with_aliases = |(path, template): (&Path, &Node)| {
            let own = template.items_at("spec.hostAliases").iter().map(Node::to_json);
            (path.key("spec").key("hostAliases"), own.chain(aliases.iter().cloned()).collect())
        };
        let fields: Vec<(Path, Value)> =
            workload.templates().filter(|_| !aliases.is_empty()).map(with_aliases).collect();
        overlay::put_on(workload, keys::CHART_VALUES, fields)?;
    }
    Ok(())
}
