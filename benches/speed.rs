//! Whole processes, in turns: their median time and their peak memory. scripts/bench provides the tools and the corpus.

use std::collections::BTreeSet;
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

/// The commands whose growth is measured. `{}` is the size, and `v1`, `one` and `two` are earlier outputs.
const GROWING: [(&str, &str); 4] = [
    ("`--stack`", "--stack v2 -f in{}"),
    ("`--stack --previous`", "--stack v2 -f in{} --previous v1{}"),
    ("`diff`", "diff one{} two{}"),
    ("`drift`", "drift one{} two{}"),
];

fn main() {
    let corpus = env::var("TEST_DATA").expect("run this with scripts/bench") + "/corpus";
    let read = |name: &str| fs::read_to_string(format!("{corpus}/{name}.yaml")).unwrap();
    let (small, large, app) = (read("podinfo"), read("kube-prometheus-stack"), read("online-boutique-kustomize"));
    let folder = tempfile::tempdir().unwrap();
    env::set_current_dir(&folder).unwrap();

    println!("| Input | stackstamp | yq | kustomize | kubectl | Times as fast as yq |\n{}|", "| --- ".repeat(6));
    compare("podinfo", &small, 51);
    compare("kube-prometheus-stack", &large, 7);
    compare("400 apps", &in_own_namespaces(&app, 400), 3);

    println!("\n| Command | Apps are in | 40 apps | 400 apps | Times as long |\n{}|", "| --- ".repeat(5));
    grow("Their own namespaces", |apps| in_own_namespaces(&app, apps));
    grow("One namespace", |apps| in_one_namespace(&app, apps));
}

fn compare(title: &str, input: &str, rounds: usize) {
    fs::write("in.yaml", input).unwrap();
    fs::write("kustomization.yaml", KUSTOMIZATION).unwrap();
    // kustomize takes minutes over thousands of objects.
    let is_too_slow = |tool: &[&str]| tool[0] == "kustomize" && input.matches("\n---").count() > 1000;
    let times = in_turns(&TOOLS.map(|tool| if is_too_slow(tool) { &["true"] } else { tool }), rounds);
    let cell = |(tool, time)| if is_too_slow(tool) { "Not run".into() } else { figures(tool, time) };
    let cells: Vec<String> = TOOLS.into_iter().zip(times).map(cell).collect();
    println!("| {title}, {} kB | {} | {:.1} |", input.len() / 1000, cells.join(" | "), times[1] / times[0]);
}

fn grow(title: &str, input: impl Fn(usize) -> String) {
    let words = |line: &str, apps: usize| -> Vec<String> {
        [STACKSTAMP].into_iter().chain(line.split(' ')).map(|word| word.replace("{}", &apps.to_string())).collect()
    };
    for apps in [40, 400] {
        let text = input(apps);
        fs::write(format!("changed{apps}"), text.replace("image: ", "image: mirror/")).unwrap();
        fs::write(format!("in{apps}"), text).unwrap();
        for line in ["--stack v1 -f in{} --write v1{}", "-f in{} --write one{}", "-f changed{} --write two{}"] {
            run(&words(line, apps));
        }
    }
    for (command, line) in GROWING {
        let (few, many) = (words(line, 40), words(line, 400));
        let [short, long] = in_turns(&[&few, &many], 11);
        println!("| {command} | {title} | {} | {} | {:.1} |", figures(&few, short), figures(&many, long), long / short);
    }
}

fn in_own_namespaces(app: &str, apps: usize) -> String {
    let copy = |number| app.replace("\nmetadata:\n", &format!("\nmetadata:\n  namespace: app-{number}\n")) + "\n---\n";
    (0..apps).map(copy).collect()
}

/// Each app's names get a prefix, wherever they stand.
fn in_one_namespace(app: &str, apps: usize) -> String {
    let all: BTreeSet<&str> = app.lines().filter_map(|line| line.strip_prefix("  name: ")).collect();
    let names = Vec::from_iter(all.iter().filter(|name| all.iter().filter(|part| name.contains(*part)).count() == 1));
    let copy = |number| {
        names.iter().fold(format!("{app}\n---\n"), |text, name| text.replace(*name, &format!("a{number:03}-{name}")))
    };
    (0..apps).map(copy).collect()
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

/// `time`, and the peak memory of one more run. GNU time measures it, since a child of this process starts at our peak.
fn figures(command: &[impl AsRef<str>], time: f64) -> String {
    let timed = ["time", "--quiet", "--format=%M", "--output=peak"];
    run(&timed.into_iter().chain(command.iter().map(AsRef::as_ref)).collect::<Vec<_>>());
    let kibibytes: f64 = fs::read_to_string("peak").unwrap().trim().parse().unwrap();
    format!("{time:.*} ms, {:.0} MiB", usize::from(time < 10.0), kibibytes * 1024.0 / MIB)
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
