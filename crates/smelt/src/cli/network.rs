//! The flags for network games, which are Chocolate Doom's.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use clap::{ArgGroup, Args, value_parser};
use smelt_app::{NetworkOptions, Role};
use smelt_net::USUAL_PORT;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Network")]
#[command(group(ArgGroup::new("role").args(["server", "dedicated", "connect"]).multiple(true).conflicts_with_all([
    "playdemo", "timedemo", "fastdemo", "recordfromto", "nodraw", "watch", "start", "split",
])))]
pub(crate) struct NetworkArgs {
    /// Host a game. It is never announced beyond the local network
    #[arg(long, visible_alias = "privateserver")]
    server: bool,
    /// Run a server alone, with no window or game files
    #[arg(long)]
    pub(crate) dedicated: bool,
    /// Join a game
    #[arg(long, value_name = "HOST[:PORT]", conflicts_with_all = ["server", "dedicated"])]
    connect: Option<String>,
    /// Start as soon as this many have joined
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=4))]
    nodes: Option<u8>,
    /// The UDP port to host on, and to look for games on; 2342 unless given
    #[arg(long, value_name = "PORT")]
    port: Option<u16>,
    /// The address of this machine to host on; every IPv4 address unless given
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<IpAddr>,
    /// The password to ask for as the host, or to give as a guest
    #[arg(long, value_name = "TEXT")]
    pub(crate) password: Option<String>,
    /// What a list of games calls a dedicated server
    #[arg(long, value_name = "NAME")]
    pub(crate) servername: Option<String>,
}

impl NetworkArgs {
    pub(crate) fn options(&self) -> NetworkOptions {
        let mut options = NetworkOptions::default();
        options.role = self.connect.clone().map(Role::Guest).or(self.server.then_some(Role::Host));
        options.password = self.password.clone().unwrap_or_default();
        options.nodes = self.nodes.map(usize::from);
        options
    }

    pub(crate) fn listen(&self) -> SocketAddr {
        (self.listen.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), self.port.unwrap_or(USUAL_PORT)).into()
    }

    /// Those that are about the machine, and not about one game.
    pub(crate) fn of_machine(&self) -> Self {
        Self { port: self.port, listen: self.listen, password: self.password.clone(), ..Self::default() }
    }

    /// The same, to join a game again.
    pub(crate) fn to_join(&self, NetworkOptions { role, password, .. }: NetworkOptions) -> Self {
        let connect = if let Some(Role::Guest(address)) = role { Some(address) } else { None };
        Self { connect, password: Some(password), ..self.of_machine() }
    }
}
