use super::*;
use crate::release::Scale;

/// `release` is `STACKS | TRAFFIC | SIZES`, where `!` marks an untracked stack and `moving` is a kind of traffic.
fn outcome(release: &str, options: &str) -> String {
    let parts: Vec<&str> = release.split('|').map(str::trim).chain(["", ""]).collect();
    let mut summary = Summary { is_moving: parts[1] == "moving", ..Summary::default() };
    for (name, revision) in parts[0].split_whitespace().zip(1..) {
        let version: Version = name.parse().unwrap();
        summary.stacks.insert(&version, revision);
        summary.untracked.extend(name.ends_with('!').then_some(version));
    }
    summary.traffic = parts[1].parse().ok().filter(|_| !summary.is_moving);
    summary.sizes = parts[2].parse().map_or_else(|_| BTreeMap::new(), |Scale(sizes)| sizes.into_iter().collect());
    let (mut rendered, mut operation, mut policy) = (None, Operation::default(), Policy::default());
    for (option, value) in options.split("; ").filter_map(|option| option.split_once(' ')) {
        match option {
            "traffic" => operation.traffic = Some(value.parse().unwrap()),
            "scale" => operation.scale = value.parse::<Scale>().unwrap().0,
            "drop" => operation.drop = Some(value.parse().unwrap()),
            "keep" => policy.keep_stacks = Some(value.parse().unwrap()),
            _ => rendered = Some(Rendered { version: value.parse().unwrap(), is_hash: option == "hash" }),
        }
    }
    match lineup(&summary, rendered.as_ref(), &operation, &policy) {
        Ok(lineup) => {
            let sizes: String = lineup.sizes.iter().map(|(version, size)| format!(" | {version}={size}")).collect();
            format!(
                "{} | {}{sizes}",
                lineup.stacks,
                lineup.traffic.map_or("moving".into(), |traffic| traffic.to_string())
            )
        }
        Err(error) => error.0.message,
    }
}

#[test]
fn plans() {
    for (release, options, expected) in [
        ("", "stack v1", "v1 | v1"),
        ("", "stack v1; traffic current", "v1 | v1"),
        ("| moving", "stack v1", "v1 | moving"),
        ("v1 | moving", "traffic v1", "v1 | v1"),
        ("v1 | v1", "stack v2", "v1, v2 | v1"),
        ("v1 v2 | v2", "stack v3", "v2, v3 | v2"),
        ("v1 v2 | v1", "stack v3", "v1, v2, v3 | v1"),
        ("v1 v2 | v1", "stack v3; keep 1", "v1, v3 | v1"),
        ("v1 v2! | v1", "stack v3; keep 1", "v1, v2, v3 | v1"),
        ("v1 v2 | v1", "stack v3; keep 1; traffic v2", "v1, v2, v3 | v2"),
        ("v1 v2 | v2", "stack v1", "v1, v2 | v2"),
        ("a b | b", "hash a", "b, a | b"),
        ("a b | b", "hash a; traffic current", "b, a | a"),
        ("v1 v2 | v2", "traffic previous", "v1, v2 | v1"),
        ("previous v1 v2 | v2", "traffic previous", "previous, v1, v2 | previous"),
        ("v1 v2 | v1", "traffic v2=10%", "v1, v2 | v1=90,v2=10"),
        ("v1 v2 | v1=40,v2=60", "traffic v2=80%", "v1, v2 | v1=20,v2=80"),
        ("v1 v2 | v1", "traffic v1=90%, v2=10%", "v1, v2 | v1=90,v2=10"),
        ("v1 v2 | v1=0,v2=1", "drop v1", "v2 | v2"),
        ("v1 v2 | v1", "traffic v2; scale v1=0", "v1, v2 | v2 | v1=0"),
        ("v1 v2 | v2 | v1=0", "scale previous=chart", "v1, v2 | v2"),
        ("v1 v2 | v2 | v1=0", "stack v3; scale current=25%", "v2, v3 | v2 | v3=25%"),
    ] {
        assert_eq!(outcome(release, options), expected, "{options} on {release}");
    }
}

#[test]
fn refusals() {
    for (release, options, expected) in [
        ("v1.0 | v1.0", "stack v1-0", "the same names"),
        ("v1 | v1", "stack v2; traffic v2=1%", "only now created"),
        ("| moving", "stack v1; traffic v1", "only now created"),
        ("v1 | v1", "traffic previous", "no such stack"),
        ("v1 | v1", "traffic v1=1,current=1", "twice"),
        ("v1 v2 | v1", "traffic v1=90%", "leaves 10% over"),
        ("v2 | v1", "stack v3", "which it does not hold"),
        ("v1 v2 | v1=9,v2=1", "drop v2", "it has traffic"),
        ("v1 v2 | v1", "stack v2; drop v2", "both rendered and dropped"),
        ("v1 v2! | v1", "drop v2", "failed revision"),
        ("v1 | v1", "scale v2=1", "no such stack"),
        ("v1 | v1", "scale v1=1,current=2", "twice"),
        ("v1 v2 | v1=9,v2=1", "scale v2=0%", "cannot be parked"),
        ("v1 v2 | v2 | v1=0", "traffic v1", "it is parked"),
        ("v1 v2 | v2 | v1=0", "traffic v1; scale v1=chart", "it is parked"),
    ] {
        let outcome = outcome(release, options);
        assert!(outcome.contains(expected), "{options} on {release}: {outcome}");
    }
}

#[test]
fn traffic_that_is_not_clear_is_refused() {
    for text in ["v2=10", "v2=0", "v1=90%,v2=10", "v1=90%,v2=20%", "v1=1,v1=2", "v1=0.5,v2=0.5", "v1,v2", "v1=1,"] {
        assert!(text.parse::<TrafficRequest>().is_err(), "{text}");
    }
}
