//! Standard output, standard error and the exit code.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anstream::AutoStream;
use bedrock_packets::wire_core::inspect::Style;
use clap::ColorChoice;
use clap::builder::styling::{AnsiColor, Style as Ansi};

pub(crate) const BOLD: Ansi = Ansi::new().bold();
pub(crate) const FAINT: Ansi = Ansi::new().dimmed();
pub(crate) const GREEN: Ansi = AnsiColor::Green.on_default();
pub(crate) const RED: Ansi = AnsiColor::Red.on_default().bold();

pub(crate) struct Console {
    out: BufWriter<Box<dyn Write>>,
    err: AutoStream<io::Stderr>,
    color: bool,
    has_failed: bool,
}

impl Console {
    pub(crate) fn new(choice: ColorChoice) -> Self {
        let choice = match choice {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        };
        let out = AutoStream::new(io::stdout().lock(), choice);
        let color = out.current_choice() != anstream::ColorChoice::Never;
        // With no colour there is nothing to strip.
        let out: Box<dyn Write> = if color { Box::new(out) } else { Box::new(out.into_inner()) };
        Self {
            out: BufWriter::new(out),
            err: AutoStream::new(io::stderr(), choice),
            color,
            has_failed: false,
        }
    }

    pub(crate) fn style(&self) -> Style {
        Style::new().with_color(self.color)
    }

    pub(crate) fn paint(&self, ansi: Ansi, text: impl Display) -> String {
        if self.color { format!("{ansi}{text}{ansi:#}") } else { text.to_string() }
    }

    /// For `write!` and `writeln!`.
    pub(crate) fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> io::Result<()> {
        self.out.write_fmt(text)
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Reports bad input, after which the command goes on.
    pub(crate) fn fail(&mut self, place: impl Display, cause: impl Display) -> io::Result<()> {
        self.has_failed = true;
        self.flush()?;
        self.report(format_args!("{RED}error:{RED:#} {place}: {cause}"));
        Ok(())
    }

    pub(crate) fn note(&mut self, text: impl Display) {
        self.report(format_args!("{BOLD}note:{BOLD:#} {text}"));
    }

    /// There is nowhere to report that this failed.
    fn report(&mut self, text: fmt::Arguments<'_>) {
        _ = writeln!(self.err, "{text}");
    }

    pub(crate) fn finish(mut self, result: io::Result<()>) -> ExitCode {
        match result {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                self.report(format_args!("{RED}error:{RED:#} {error}"));
                ExitCode::from(2)
            }
            _ => ExitCode::from(u8::from(self.has_failed)),
        }
    }
}
