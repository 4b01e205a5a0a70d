//! Builds the page, and serves or tests it.

mod server;
mod site;

use std::{path::PathBuf, process::Command};

use anyhow::{Context, Result, bail};

use self::server::Server;
use crate::needs;
use crate::shell::{Run, root, tested_binary};

const USUAL_PORT: u16 = 8666;

/// The arguments are `[--build | --test [FILTER]] [--port N] [--no-freedoom]`.
pub(crate) fn run(arguments: &[String]) -> Result<()> {
    let (mut port, mut with_freedoom, mut serves) = (USUAL_PORT, true, true);
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        match word.as_str() {
            "--test" => return test(words.next()),
            "--build" => serves = false,
            "--no-freedoom" => with_freedoom = false,
            "--port" => {
                port = words.next().and_then(|port| port.parse().ok()).context("--port needs a number")?
            }
            _ => bail!("`web` has no flag `{word}`; there are --build, --test, --port and --no-freedoom"),
        }
    }
    let site = site::build(with_freedoom)?;
    println!("The page is in {}. Any host of static files can serve that folder.", site.display());
    if serves {
        let server = Server::start(site, port)?;
        println!("Open {} in a browser. Ctrl+C ends the server.", server.address);
        server.wait();
    }
    Ok(())
}

/// Lints and type-checks the script, and drives the page in Chromium.
fn test(filter: Option<&String>) -> Result<()> {
    let driver = Driver::start(tested_binary()?)?;
    npm().args(["run", "--silent", "check"]).run()?;
    let pattern = format!("--test-name-pattern={}", filter.map_or(".", String::as_str));
    driver.node("all.js", &["--test-reporter=spec", &pattern]).run()
}

/// The page on loopback, with all that a script needs to drive it and to compare it with the desktop.
pub(crate) struct Driver {
    server: Server,
    desktop_program: PathBuf,
}

impl Driver {
    pub(crate) fn start(desktop_program: PathBuf) -> Result<Self> {
        needs::provide(needs::TO_TEST_THE_PAGE)?;
        let site = site::build(true)?;
        npm().args(["ci", "--silent", "--ignore-scripts"]).run()?;
        Ok(Self { server: Server::start(site, 0)?, desktop_program })
    }

    /// The command that runs a script of `web/tests`, with these flags for Node.js.
    pub(crate) fn node(&self, script: &str, flags: &[&str]) -> Command {
        let mut node = Command::new("node");
        node.args(flags)
            .arg(root().join("web/tests").join(script))
            .env("SMELT_PAGE", &self.server.address)
            .env("SMELT_SITE", site::folder())
            .env("SMELT_PROGRAM", &self.desktop_program);
        node
    }
}

fn npm() -> Command {
    let mut npm = Command::new("npm");
    npm.current_dir(root().join("web"));
    npm
}
