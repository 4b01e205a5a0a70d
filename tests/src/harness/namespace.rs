//! A network of a test's own, for programs that listen on every address or broadcast.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::desktop::Process;

/// Its only interface is a loopback that also has the address 10.0.0.1 and the default route.
pub(crate) struct Namespace(Process);

impl Namespace {
    pub(crate) fn new() -> Self {
        let script = "ip link set lo up && ip address add 10.0.0.1/24 dev lo && ip route add default dev lo src 10.0.0.1 && echo ready && exec cat";
        let mut unshare = Command::new("unshare");
        unshare
            .args(["--map-root-user", "--net", "sh", "-c", script])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut holder = Process(unshare.spawn().unwrap());
        BufReader::new(holder.0.stdout.take().unwrap())
            .lines()
            .next()
            .expect("no namespace could be made")
            .unwrap();
        Self(holder)
    }

    /// The same command, to be run in here.
    pub(crate) fn around(&self, command: &Command) -> Command {
        let mut entered = Command::new("nsenter");
        entered.args(["--target", &self.0.0.id().to_string(), "--user", "--net", "--preserve-credentials"]);
        entered
            .arg(command.get_program())
            .args(command.get_args())
            .current_dir(command.get_current_dir().unwrap());
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => entered.env(name, value),
                None => entered.env_remove(name),
            };
        }
        entered
    }
}
