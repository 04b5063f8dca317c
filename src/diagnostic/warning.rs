//! The kinds of warning. Users write their names after `--allow`, so a name never changes.

use std::fmt;
use std::str::FromStr;

use super::{clip, nearest};

macro_rules! warnings {
    ($($variant:ident = $name:literal,)*) => {
        /// A kind of warning. docs/warnings.md explains each.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Warning {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        const NAMES: &[(Warning, &str)] = &[$((Warning::$variant, $name),)*];
    };
}

warnings! {
    AmbiguousNamespace = "ambiguous-namespace",
    AntiAffinity = "anti-affinity",
    BypassesSplit = "bypasses-split",
    ContainerField = "container-field",
    DroppedReference = "dropped-reference",
    EmptyProject = "empty-project",
    EmptyStack = "empty-stack",
    HeadlessService = "headless-service",
    HooksNotSent = "hooks-not-sent",
    HostPort = "host-port",
    IgnoredVariable = "ignored-variable",
    ImmutableReference = "immutable-reference",
    ManagedElsewhere = "managed-elsewhere",
    MoveChangesPorts = "move-changes-ports",
    NoVersion = "no-version",
    NotAnObject = "not-an-object",
    OrphanedObjects = "orphaned-objects",
    OutsideService = "outside-service",
    PreviewSkipped = "preview-skipped",
    ReleaseSize = "release-size",
    RenamedInText = "renamed-in-text",
    RenderIgnored = "render-ignored",
    ReplacesStack = "replaces-stack",
    SecretDiverges = "secret-diverges",
    SharedConfigChanges = "shared-config-changes",
    SharedService = "shared-service",
    SharedWorkloadChanges = "shared-workload-changes",
    StatefulInStack = "stateful-in-stack",
    StaysShared = "stays-shared",
    TooFewPods = "too-few-pods",
    UnquotedVersion = "unquoted-version",
    UnusedSelector = "unused-selector",
}

impl FromStr for Warning {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        NAMES.iter().find(|(_, name)| *name == text).map(|(warning, _)| *warning).ok_or_else(|| {
            let nearest = nearest(text, NAMES.iter().map(|(_, name)| *name)).unwrap_or_default();
            format!("no warning is called `{}`; the nearest is `{nearest}`", clip(text, 63))
        })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_explains_every_warning() {
        let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/warnings.md")).unwrap();
        let mut listed: Vec<&str> =
            page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
        listed.sort_unstable();
        assert_eq!(listed, super::NAMES.iter().map(|(_, name)| *name).collect::<Vec<_>>());
    }
}
