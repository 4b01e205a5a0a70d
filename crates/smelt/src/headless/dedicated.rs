//! `-dedicated`: a server with no player of its own. Whoever joins first chooses the game.

use std::time::Duration;

use anyhow::{Context, Result};
use smelt_net::{RunningServer, ServerOptions};

use crate::cli::NetworkArgs;
use crate::interrupt;

pub(crate) fn run(args: &NetworkArgs) -> Result<()> {
    let mut options = ServerOptions::default();
    options.name = args.servername.clone().unwrap_or_default();
    options.password = args.password.clone().filter(|password| !password.is_empty());
    options.salt = rand::random();
    let server = RunningServer::at(args.listen(), options)
        .with_context(|| format!("cannot listen at {}", args.listen()))?;
    interrupt::catch();
    log::info!("serving at {}", server.address());
    while !interrupt::is_requested() {
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}
