//! Running the program in a folder of its own.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use super::Manifests;

/// How a process ended.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, stdin: impl AsRef<[u8]>) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref());
        let output = thread::scope(|scope| {
            // A program that refuses its arguments reads nothing.
            scope.spawn(move || pipe.write_all(stdin).ok());
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Its stdout, if it succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}\n{:.4000}", self.stderr, self.stdout);
        self.stdout
    }

    #[track_caller]
    pub fn manifests(self) -> Manifests {
        Manifests::parse(&self.ok())
    }

    /// Its stdout as JSON, if it ended with `code`.
    #[track_caller]
    pub fn json(self, code: i32) -> serde_json::Value {
        assert_eq!(self.code, Some(code), "{}\n{:.4000}", self.stderr, self.stdout);
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A temporary working directory.
pub struct Dir(tempfile::TempDir);

impl Dir {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `program`, to run here and with none of the caller's settings.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for (name, _) in env::vars().filter(|(name, _)| name.starts_with("STACKSTAMP_") || name.starts_with("HELM_")) {
            command.env_remove(name);
        }
        command.current_dir(self.0.path());
        command
    }

    /// stackstamp with the words of `line`. Leading `NAME=value` words are its environment.
    pub fn stackstamp(&self, line: &str) -> Command {
        let is_variable = |word: &&str| word.starts_with("STACKSTAMP_");
        let mut command = self.command(env!("CARGO_BIN_EXE_stackstamp"));
        command.envs(line.split_whitespace().take_while(is_variable).filter_map(|word| word.split_once('=')));
        command.args(line.split_whitespace().skip_while(is_variable));
        command
    }

    pub fn run(&self, line: &str, stdin: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.stackstamp(line), stdin)
    }
}

/// The text of a file of the project.
pub fn project_file(name: &str) -> String {
    fs::read_to_string(format!("{}/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The fenced blocks of one language in a page of the docs.
pub fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = project_file(page);
    let fenced = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.filter(|(info, _)| *info == language).map(|(_, body)| body.to_owned()).collect()
}
