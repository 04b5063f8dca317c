//! Whole processes, in turns: their median time and their peak memory. scripts/bench provides the tools and the corpus.

mod shapes;

use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

const STACKSTAMP: &str = env!("CARGO_BIN_EXE_stackstamp");
const MIB: f64 = 1024.0 * 1024.0;

/// stackstamp annotates, hashes and renames. The others only annotate, but for kustomize, which also adds a suffix.
const TOOLS: [&[&str]; 4] = [
    &[STACKSTAMP, "--stack", "v2", "-f", "in.yaml"],
    &["yq", r#".metadata.annotations["a/name"] = "web" | .metadata.annotations["a/version"] = "2""#, "in.yaml"],
    &["kustomize", "build", "."],
    &["kubectl", "annotate", "--local", "--overwrite", "-o", "yaml", "-f", "in.yaml", "a/name=web", "a/version=2"],
];
const KUSTOMIZATION: &str = "resources: [in.yaml]\nnameSuffix: -v2\ncommonAnnotations: {a/name: web, a/version: '2'}\n";

/// The commands whose growth is measured. `{}` is the size, and `v1`, `v2`, `one` and `two` are earlier outputs.
type Line = (&'static str, &'static str);
const STACK: Line = ("`--stack`", "--stack v2 -f in{}");
const PREVIOUS: Line = ("`--previous`", "--stack v2 -f in{} --previous v1{}");
const SPLIT: Line = ("A split", "--traffic v2=10% -f in{} --previous v2{}");
const DIFF: Line = ("`diff`", "diff one{} two{}");
const DRIFT: Line = ("`drift`", "drift one{} two{}");

fn main() {
    let corpus = env::var("TEST_DATA").expect("run this with scripts/bench") + "/corpus";
    let read = |name: &str| fs::read_to_string(format!("{corpus}/{name}.yaml")).unwrap();
    let (small, large, app) = (read("podinfo"), read("kube-prometheus-stack"), read("online-boutique-kustomize"));
    let folder = tempfile::tempdir().unwrap();
    env::set_current_dir(&folder).unwrap();

    let apps = shapes::in_own_namespaces(&app, 400);
    let inputs = [("podinfo", &small, 51), ("kube-prometheus-stack", &large, 11), ("400 apps", &apps, 5)];
    if let Ok(other) = env::var("OTHER_BUILD") {
        println!("| Input | stackstamp | The other build | Times as long |\n{}|", "| --- ".repeat(4));
        inputs.iter().for_each(|(title, input, rounds)| beside_build(&other, title, input, 4 * rounds + 1));
        println!();
    }

    let columns =
        "| Input | stackstamp | yq | kustomize | kubectl | Times as fast as yq | Times as long with `--previous` |";
    println!("{columns}\n{}|", "| --- ".repeat(7));
    inputs.iter().for_each(|(title, input, rounds)| compare(title, input, *rounds));

    println!("\n| Chart of | `helm template` | stackstamp | Share |\n{}|", "| --- ".repeat(4));
    beside_helm("podinfo", &small);
    beside_helm("kube-prometheus-stack", &large);

    println!("\n| Input | Command | A tenth | Whole | Times as long | Times the memory |\n{}|", "| --- ".repeat(6));
    let all = [STACK, PREVIOUS, DIFF, DRIFT];
    grow("400 apps in their own namespaces", 400, &all, |apps| shapes::in_own_namespaces(&app, apps));
    grow("400 apps in one namespace", 400, &all, |apps| shapes::in_one_namespace(&app, apps));
    grow("20,000 objects as a stream", 20_000, &[STACK], shapes::stream);
    grow("The same as a List", 20_000, &[STACK], shapes::list);
    grow("A route with 10,000 rules", 10_000, &[SPLIT], shapes::rules);
    grow("A ConfigMap with 50,000 keys", 50_000, &[DIFF, DRIFT], shapes::keys);
    grow("2,000 Services that each select 2,000 workloads", 2_000, &[STACK], shapes::all_select_all);
    grow("One name in 300 namespaces, named by 300 ClusterRoles", 300, &[PREVIOUS], shapes::one_name);
}

fn beside_build(other: &str, title: &str, input: &str, rounds: usize) {
    fs::write("in.yaml", input).unwrap();
    let other = [&[other], &TOOLS[0][1..]].concat();
    let [ours, theirs] = in_turns(&[TOOLS[0], &other], rounds);
    println!(
        "| {title} | {} | {} | {:.2} |",
        figures(ours, peak(TOOLS[0])),
        figures(theirs, peak(&other)),
        ours / theirs
    );
}

fn compare(title: &str, input: &str, rounds: usize) {
    fs::write("in.yaml", input).unwrap();
    fs::write("kustomization.yaml", KUSTOMIZATION).unwrap();
    // kustomize takes minutes over thousands of objects.
    let is_too_slow = |tool: &[&str]| tool[0] == "kustomize" && input.matches("\n---").count() > 1000;
    let times = in_turns(&TOOLS.map(|tool| if is_too_slow(tool) { &["true"] } else { tool }), rounds);
    let cell = |(tool, time)| if is_too_slow(tool) { "Not run".into() } else { figures(time, peak(tool)) };
    let cells: Vec<String> = TOOLS.into_iter().zip(times).map(cell).collect();
    run(&[STACKSTAMP, "--stack", "v1", "-f", "in.yaml", "--write", "v1.yaml"]);
    let [alone, beside] = in_turns(&[TOOLS[0], &[TOOLS[0], &["--previous", "v1.yaml"]].concat()], rounds);
    let (size, cells) = (input.len() / 1000, cells.join(" | "));
    println!("| {title}, {size} kB | {cells} | {:.1} | {:.1} |", times[1] / times[0], beside / alone);
}

/// Helm has the least to do for a chart whose templates are plain text, so a real chart leaves us a smaller share.
fn beside_helm(title: &str, input: &str) {
    fs::create_dir_all("chart/templates").unwrap();
    fs::write("chart/Chart.yaml", "{apiVersion: v2, name: chart, version: 1.0.0}").unwrap();
    for (number, document) in input.split("\n---\n").enumerate() {
        fs::write(format!("chart/templates/{number}.yaml"), document.replace("{{", "{{`{{`}}")).unwrap();
    }
    fs::write("in.yaml", input).unwrap();
    let [helm, ours] = in_turns(&[&[&env::var("HELM4").unwrap(), "template", "chart"], TOOLS[0]], 11);
    println!("| {title} | {helm:.0} ms | {ours:.1} ms | {:.0}% |", ours * 100.0 / helm);
    fs::remove_dir_all("chart").unwrap();
}

fn grow(title: &str, whole: usize, lines: &[Line], input: impl Fn(usize) -> String) {
    let words = |line: &str, size: usize| -> Vec<String> {
        [STACKSTAMP].into_iter().chain(line.split(' ')).map(|word| word.replace("{}", &size.to_string())).collect()
    };
    for size in [whole / 10, whole] {
        let text = input(size);
        fs::write(format!("changed{size}"), text.replace("image: ", "image: mirror/")).unwrap();
        fs::write(format!("in{size}"), text).unwrap();
        for line in [
            "--stack v1 -f in{} --write v1{}",
            "--stack v2 -f changed{} --previous v1{} --write v2{}",
            "-f in{} --write one{}",
            "-f changed{} --write two{}",
        ] {
            run(&words(line, size));
        }
    }
    for (command, line) in lines {
        let (few, many) = (words(line, whole / 10), words(line, whole));
        let ([short, long], little, much) = (in_turns(&[&few, &many], 7), peak(&few), peak(&many));
        let read: u64 = many[1..].iter().filter_map(|word| fs::metadata(word).ok()).map(|file| file.len()).sum();
        let over = if much > 16.0 + 8.0 * read as f64 / MIB { ", over the bound" } else { "" };
        let (tenth, all) = (figures(short, little), figures(long, much));
        println!("| {title} | {command} | {tenth} | {all}{over} | {:.1} | {:.1} |", long / short, much / little);
    }
}

/// Each command's median time in milliseconds.
fn in_turns<const N: usize>(commands: &[&[impl AsRef<str>]; N], rounds: usize) -> [f64; N] {
    let rounds: Vec<[f64; N]> = (0..rounds).map(|_| commands.map(run)).collect();
    std::array::from_fn(|command| {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[command]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

fn figures(time: f64, peak: f64) -> String {
    format!("{time:.*} ms, {peak:.0} MiB", usize::from(time < 10.0))
}

/// The peak memory of one run, in MiB. GNU time measures it, since a child of this process starts at our own peak.
fn peak(command: &[impl AsRef<str>]) -> f64 {
    let timed = ["time", "--quiet", "--format=%M", "--output=peak"];
    run(&timed.into_iter().chain(command.iter().map(AsRef::as_ref)).collect::<Vec<_>>());
    let kibibytes: f64 = fs::read_to_string("peak").unwrap().trim().parse().unwrap();
    kibibytes / 1024.0
}

/// The time that a command takes, in milliseconds.
fn run(words: &[impl AsRef<str>]) -> f64 {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    let start = Instant::now();
    let output = Command::new(words[0]).args(&words[1..]).stdout(Stdio::null()).output().unwrap();
    let expected = i32::from(words.contains(&"diff") || words.contains(&"drift"));
    assert_eq!(output.status.code(), Some(expected), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
    start.elapsed().as_secs_f64() * 1000.0
}
