//! Where the cluster really sends the requests. Every share that is printed comes from here.

use std::collections::{BTreeMap, BTreeSet};

use super::cluster::{self, Cluster};
use super::event::Share;
use super::halt::Halt;
use super::health::{Fleet, Watched};
use super::key::Key;
use super::manifest::{self, Manifest};
use super::plan::Status;
use crate::kube::{Extensions, Index, LabelSelector, Object, keys};
use crate::release::model::leads_requests;
use crate::release::verify::{Way, trace};

/// The ways into some workloads, as the cluster has them.
pub struct Ways {
    live: Manifest,
    ways: Vec<Way>,
    /// The keys of the release's objects.
    own: BTreeSet<Key>,
}

impl Ways {
    /// Reads the Services around `workloads`, and the routes among `objects`.
    pub fn read<'a>(
        cluster: &dyn Cluster,
        objects: impl Iterator<Item = (&'a Key, &'a Object)> + Clone,
        workloads: &[Watched],
        fleet: &Fleet,
        extensions: &Extensions,
    ) -> Result<Self, Halt> {
        let is_needed = |one: &Object| leads_requests(one, extensions) || one.kind() == "DestinationRule";
        let routes = objects.clone().filter(|(_, one)| is_needed(one)).map(|(key, _)| key);
        let mut values: Vec<_> = cluster::read(cluster, routes)?.into_values().collect();
        for namespace in BTreeSet::from_iter(workloads.iter().map(|one| &one.key.namespace)) {
            values.extend(cluster.list(&Key::new("v1", "Service", namespace, ""), "")?);
        }
        for Watched { key, .. } in workloads {
            let Some(mut live) = fleet.workload(key).cloned() else { continue };
            // Without a ready pod it still gets the requests that nobody else can, but none beside one that has pods.
            live["spec"]["replicas"] =
                (fleet.available(key).saturating_mul(100_000).max(fleet.wanted(key).min(1))).into();
            values.push(live);
        }
        let live = values.iter().map(|value| manifest::object(value, extensions)).collect::<Result<Vec<_>, _>>()?;
        let live = Manifest::new(live, "");
        let ways = trace(live.objects(), &Index::new(live.objects(), extensions), extensions).ways;
        Ok(Self { live, ways, own: objects.map(|(key, _)| key.clone()).collect() })
    }

    /// The share that the `side` gets, for each of its workloads that answers requests. Routes count before Services.
    pub fn shares(&self, side: &[Watched]) -> Vec<Share> {
        let mut shares = Vec::new();
        for workload in side.iter().filter(|one| !one.is_worker) {
            let ways = self.ways_to(workload).filter(|way| self.own.contains(&self.live.keys()[way.entry]));
            let ranked = ways.map(|way| (!self.live.objects()[way.entry].is("Service"), self.share(way, side)));
            // The rules for testers give it all their requests, so a whole share counts only where there is no other.
            let best = ranked.max_by(|a, b| (a.0, a.1 < 1.0).cmp(&(b.0, b.1 < 1.0)).then(a.1.total_cmp(&b.1)));
            shares.extend(best.map(|(_, share)| Share { workload: workload.base.to_string(), share }));
        }
        shares
    }

    /// The same for the stack of a rollout. An isolated one calls its own Services, so only its ways in have a share.
    pub fn canary_shares(&self, canary: &[Watched], status: &Status) -> Vec<Share> {
        let mut shares = self.shares(canary);
        if status.addresses.is_some() && shares.iter().any(|one| one.share > 0.0) {
            shares.retain(|one| one.share > 0.0);
        }
        shares
    }

    /// The same for each Service outside the release that selects its pods.
    pub fn outside(&self, side: &[Watched]) -> BTreeMap<Key, f64> {
        let ways = side.iter().flat_map(|workload| self.ways_to(workload));
        let shares = ways.map(|way| (self.live.keys()[way.entry].clone(), self.share(way, side)));
        shares.filter(|(key, share)| !self.own.contains(key) && *share > 0.0).collect()
    }

    /// The Services of the release that select no pod of these workloads, although they are meant to.
    pub fn lost(&self, workloads: &[Watched]) -> BTreeSet<Key> {
        let ways = workloads.iter().filter(|one| one.serves()).flat_map(|workload| self.ways_to(workload));
        let entries = ways.filter(|way| way.reached.is_empty()).map(|way| &self.live.keys()[way.entry]);
        entries.filter(|key| key.kind == "Service" && self.own.contains(key)).cloned().collect()
    }

    /// The ways to the Services that are for `workload`, whichever side they select right now.
    fn ways_to(&self, workload: &Watched) -> impl Iterator<Item = &Way> {
        let object = self.live.get(&workload.key);
        let is_for_it = |service: &&Object| {
            let selector =
                LabelSelector::of(service).map(|one| one.without(keys::STACK_VERSION).without(keys::ORIGINAL));
            selector.zip(object).is_some_and(|(selector, object)| selector.picks_pods_of(object))
        };
        let services = self
            .live
            .objects()
            .iter()
            .filter(|one| one.is("Service") && one.namespace() == Some(&workload.key.namespace));
        let services: Vec<_> = services.filter(is_for_it).map(Object::base_identity).collect();
        self.ways.iter().filter(move |way| services.contains(&way.service))
    }

    fn share(&self, way: &Way, side: &[Watched]) -> f64 {
        let reached =
            way.reached.iter().filter(|(workload, _)| side.iter().any(|one| one.key == self.live.keys()[*workload]));
        (reached.fold(0.0, |sum, (_, share)| sum + share) * 1e4).round() / 1e4
    }
}
