//! Why something could not be done.

use super::cluster::Failure;
use crate::diagnostic::Error;

/// Why something could not be done.
#[derive(Debug)]
pub enum Halt {
    /// It may work on the next try.
    Away(String),
    /// It will not.
    Error(Error),
}

impl From<Failure> for Halt {
    fn from(Failure { code, message }: Failure) -> Self {
        let help = match code {
            0 | 408 | 409 | 429 | 500.. => return Self::Away(message),
            401 => "check the credentials in the kubeconfig, or those given as flags",
            403 => "a rollout needs the rights of the `edit` role in the release's namespace",
            _ => "remove the cause, and run the command again",
        };
        Self::Error(Error::new(format!("the API server refuses: {message}")).help(help))
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Away(why) => Self::new(format!("gave up after several tries: {why}"))
                .help("check that the cluster can be reached, and run the command again"),
            Halt::Error(error) => error,
        }
    }
}
