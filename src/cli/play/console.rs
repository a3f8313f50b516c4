//! Lines in and out: for a person at a terminal, a pipe, or a program that reads JSON.

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    sync::{Arc, atomic::AtomicBool},
};

use rustyline::{DefaultEditor, error::ReadlineError};
use serde::Serialize;

use crate::{
    partizan::Side,
    play::{
        Player,
        text::paint::{WARNING, painted},
    },
    support::{Error, Result, text::visible},
};

const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Event {
    State {
        position: String,
        to_move: Player,
        #[serde(skip_serializing_if = "Option::is_none")]
        side: Option<Side>,
    },
    Move {
        by: Player,
        #[serde(rename = "move")]
        description: String,
        to: String,
    },
    Error {
        message: String,
    },
    Info {
        message: String,
    },
    End {
        winner: Player,
    },
}

pub(super) struct Console {
    editor: Option<DefaultEditor>,
    is_json: bool,
}

impl Console {
    pub fn new(is_json: bool) -> Self {
        // Nothing is ever half done in a match, so Ctrl-C may end it on the spot. If the handler
        // cannot be set, it still does, only with another status.
        let always = Arc::new(AtomicBool::new(true));
        let _ = signal_hook::flag::register_conditional_shutdown(
            signal_hook::consts::SIGINT,
            0,
            always,
        );
        let is_interactive = !is_json && io::stdin().is_terminal() && io::stdout().is_terminal();
        Self { editor: is_interactive.then(DefaultEditor::new).and_then(Result::ok), is_json }
    }

    pub fn is_json(&self) -> bool {
        self.is_json
    }

    pub fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    /// The next line, or `None` after Ctrl-C or at the end of the input.
    pub fn read(&mut self, prompt: &str) -> Result<Option<String>> {
        let failed = |error| Error::io("read standard input", error);
        let Some(editor) = &mut self.editor else {
            let mut line = Vec::new();
            let length = io::stdin()
                .lock()
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut line)
                .map_err(failed)?;
            if length as u64 == MAX_LINE_BYTES {
                return Err(Error::invalid("a line of input is longer than 1 MB"));
            }
            return Ok((length > 0).then(|| String::from_utf8_lossy(&line).replace('\u{feff}', "")));
        };
        match editor.readline(prompt) {
            Ok(line) => {
                let _ = editor.add_history_entry(&line);
                Ok(Some(line))
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
            Err(error) => Err(failed(io::Error::other(error))),
        }
    }

    /// Prints the event for a program, or the prose for a person.
    pub fn event(&self, event: Event, prose: String) -> Result<()> {
        match self.is_json {
            true => print(&serde_json::to_string(&event).expect("events serialise")),
            false => self.prose(prose),
        }
    }

    /// Prints what only a person needs.
    pub fn prose(&self, prose: String) -> Result<()> {
        if self.is_json || prose.is_empty() { Ok(()) } else { print(&prose) }
    }

    pub fn tell(&self, message: impl Into<String>) -> Result<()> {
        let message = message.into();
        self.event(Event::Info { message: message.clone() }, visible(&message).into_owned())
    }

    pub fn complain(&self, error: &Error) -> Result<()> {
        self.event(
            Event::Error { message: error.to_string() },
            format!("{} {}", painted(WARNING, "Sorry:"), visible(&error.to_string())),
        )
    }
}

/// Colour is dropped where the output is no terminal, or `NO_COLOR` is set.
fn print(text: &str) -> Result<()> {
    writeln!(anstream::stdout(), "{text}").map_err(|error| Error::io("write the match", error))
}
