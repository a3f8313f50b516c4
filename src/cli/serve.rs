//! `grundy serve`

use std::{
    io::{self, Write},
    net::{Ipv4Addr, TcpListener},
    time::Duration,
};

use super::session::Session;
use crate::{
    catalog::Position,
    support::{Error, Result},
    web::{Site, THINKING_TIME},
};

/// Play against the computer in a browser
#[derive(clap::Args)]
#[command(after_help = "\
Only this computer can reach the page. Digital Deletions starts under the misère rule and other games
under normal play, unless --misere or --normal says otherwise. Here --time-limit is the time for one
move or one analysis, and is 2 seconds by default.

Examples:
  grundy serve
  grundy serve deletions 314159 --normal
  grundy serve kayles 5 7 + nim 3 --port 0")]
pub(super) struct Args {
    /// The game to open with: a name from `grundy games`, or a code such as 0.77
    game: Option<String>,
    /// The position to open with [default: a random one]
    #[arg(value_name = "POSITION", allow_negative_numbers = true)]
    positions: Vec<String>,
    /// 0 picks a free port
    #[arg(long, value_name = "P", default_value = "8314")]
    port: u16,
    #[arg(from_global)]
    time_limit: Option<Duration>,
}

pub(super) fn run(args: Args, session: &Session) -> Result<()> {
    let opening =
        args.game.map(|game| Position::from_arguments(&game, &args.positions, &session.limits));
    let convention = session.chosen_convention();
    let thinking_time = args.time_limit.unwrap_or(THINKING_TIME);
    let site = Site::new(opening.transpose()?, convention, thinking_time, &session.limits)?;

    let listener = listen(args.port)?;
    let address = listener.local_addr().map_err(|error| Error::io("find the port", error))?;
    writeln!(io::stdout(), "http://{address}/")
        .map_err(|error| Error::io("print the address", error))?;
    session.note("open that address in a browser; Ctrl-C stops the server");
    site.serve(listener)
}

fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::AddrInUse => format!("port {port} is already in use"),
            _ => format!("cannot listen on port {port}: {error}"),
        };
        Error::invalid(format!("{cause}. Choose another with --port, or a free one with --port 0"))
    })
}
