//! Getting the previous output, from a file or from Helm. Whatever it lacks is deleted from the cluster, so a typo, a
//! damaged file or a failed revision must never pass for less than runs.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use super::input::{Input, is_missing};
use crate::config::Settings;
use crate::diagnostic::{Error, Log, Result, Warning, clip, enumerate};
use crate::helm::{Caller, Helm, History, ReleaseName};
use crate::kube::{Identity, IdentityMap, Object, Stream};
use crate::release::model::{Release, is_store};
use crate::{passes, routing};

/// The previous output.
#[derive(Default)]
pub struct Previous {
    /// Its model.
    pub release: Release,
    /// Its documents, without the objects.
    pub stream: Stream,
    /// Objects that failed revisions have put into the cluster, and that Helm does not know to delete.
    strays: Vec<Object>,
    /// The command that deletes them.
    rollback: String,
}

impl Previous {
    /// Reads the file at `path`.
    pub fn from_file(path: &Path, is_first_install: bool, settings: &Settings, input: &mut Input) -> Result<Self> {
        if is_missing(path) {
            return Self::missing(is_first_install, &format!("{} does not exist", path.display()));
        }
        let mut log = Log::default();
        let stream = input.stream(&[path], &mut log)?;
        let restore = "restore the whole output; what it lacks would be deleted";
        if stream.is_cut_short() {
            let help = format!("{restore}. If its last line was removed on purpose, remove its first line too");
            return Err(Error::new(format!("{} is cut short: its last line is missing", path.display())).help(help));
        }
        if stream.objects.is_empty() {
            return Self::missing(
                is_first_install && log.warnings() == 0,
                &format!("{} has no objects", path.display()),
            );
        }
        if let Some(place) = stream.first_damaged() {
            let message = "the previous output holds a document that has lost its apiVersion, kind or name";
            return Err(Error::new(message).at(place).help(restore));
        }
        let previous = Self::new(stream, settings)?;
        previous.release.check_whole()?;
        Ok(previous)
    }

    /// Asks Helm for the release `name`.
    pub fn from_helm(name: &ReleaseName, is_first_install: bool, settings: &Settings) -> Result<Self> {
        let caller = Caller::find().map(Caller::command_line).unwrap_or_default();
        let helm = Helm::new(name.clone(), caller.cluster_flags());
        caller.check_target(name)?;
        match helm.history()? {
            Some(history) => Self::from_history(&helm, &history, settings),
            None => Self::missing(is_first_install, &format!("release {name} is not found, or is uninstalled")),
        }
    }

    /// The last revision that was applied in full, with what later ones may have added.
    fn from_history(helm: &Helm, history: &History, settings: &Settings) -> Result<Self> {
        let read = |revision| Stream::read(&[helm.manifest(revision)?], &mut Log::default());
        let (base, ReleaseName { namespace, name }) = (history.base(), &helm.release);
        let stream = read(base)?;
        let known = IdentityMap::among(&stream.objects, |_| true);
        let mut previous = Self::new(stream, settings)?;
        previous.rollback = format!("helm rollback {name} {base} -n {namespace}");
        let mut is_traffic_known = history.deployed().is_none() || previous.release.traffic.is_none();
        let mut traffic = previous.release.traffic.clone();
        for revision in history.unfinished().map(|revision| revision.revision).rev() {
            let (objects, live) = (read(revision)?.objects, helm.status(Some(revision))?.objects);
            let live = IdentityMap::among(&live, |_| true);
            let exists = |object: &Object| live.find(&object.identity()).is_some();
            // With no deployed revision, Helm compares with the last one.
            let is_tracked = history.deployed().is_none() && revision == history.last().revision;
            let strays = objects
                .iter()
                .filter(|object| !is_tracked && exists(object) && known.find(&object.identity()).is_none());
            previous.strays.extend(strays.cloned());
            let failed = Release::read(objects, &settings.extensions)?;
            is_traffic_known &= failed.traffic == previous.release.traffic;
            traffic = traffic.or(failed.traffic.clone());
            previous.release.adopt(failed, exists, &settings.extensions)?;
        }
        let last = history.last();
        if last.revision > base && !is_traffic_known && settings.operation.traffic.is_none() {
            let (revision, status) = (last.revision, clip(&last.status, 63));
            let message = format!(
                "revision {revision} of {} is {status}, so it is not known which stack has the traffic",
                helm.release
            );
            let traffic = traffic.map_or_else(|| "VERSION".into(), |traffic| traffic.to_string());
            return Err(Error::new(message).help(format!("add --traffic {traffic}, or run `{}`", previous.rollback)));
        }
        Ok(previous)
    }

    fn new(mut stream: Stream, settings: &Settings) -> Result<Self> {
        let mut objects = std::mem::take(&mut stream.objects);
        if let Some(masks) = &settings.masks {
            let unstored = objects.iter_mut().filter(|object| !is_store(object));
            unstored.map(std::slice::from_mut).try_for_each(|object| passes::hide(object, masks))?;
        }
        Ok(Self { release: Release::read(objects, &settings.extensions)?, stream, ..Self::default() })
    }

    fn missing(is_first_install: bool, why: &str) -> Result<Self> {
        let help = "check the name and the namespace; if nothing is installed yet, add --first-install";
        if is_first_install {
            Ok(Self::default())
        } else {
            Err(Error::new(format!("there is no previous output: {why}")).help(help))
        }
    }

    /// Says which objects of failed revisions `output` would leave in the cluster for good.
    pub fn check_strays(&self, output: &[Object], log: &mut Log) -> Result<()> {
        let present = IdentityMap::among(if self.strays.is_empty() { &[] } else { output }, |_| true);
        let lost = || self.strays.iter().filter(|object| present.find(&object.identity()).is_none());
        if let Some(canary) = lost().find(|object| routing::is_canary(object)) {
            let message = format!("a failed revision has created {canary}, which would go on taking requests");
            return Err(Error::new(message).help(format!("run `{}` first, which deletes it", self.rollback)));
        }
        let lost: BTreeSet<Identity> = lost().map(Object::identity).collect();
        if !lost.is_empty() {
            let lost = enumerate(lost);
            log.warn(Warning::OrphanedObjects, format!("a failed revision has created {lost}, which Helm will not delete now or on uninstall; delete them with kubectl"));
        }
        Ok(())
    }
}

/// Warns if `objects` take up much of the one Secret in which Helm keeps a release.
pub fn check_size(objects: &[Object], log: &mut Log) {
    const LIMIT: usize = 1 << 20;
    // The chart, the values and the hooks go into the same Secret, and a post-renderer sees none of them.
    const WARN_FROM: usize = LIMIT / 2;
    let mut compressed = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::default());
    let size = objects
        .iter()
        .try_for_each(|object| write!(compressed, "{}", object.root.to_json()))
        .and_then(|()| compressed.finish());
    let size = size.map_or(0, |bytes| data_encoding::BASE64.encode_len(bytes.len()));
    if size >= WARN_FROM {
        log.warn(Warning::ReleaseSize, format!(
            "the stacks take about {} KiB of the {} KiB in which Helm keeps this release and its chart; beyond that upgrades fail with `Too long`, so keep fewer stacks, or keep large ConfigMaps out of them with --shared",
            size >> 10, LIMIT >> 10
        ));
    }
}
