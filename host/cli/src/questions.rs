//! A position from the command line, or one on each line of standard input.

use std::io::{self, BufReader, BufWriter, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use sheshbesh_play::internal::{Lines, printable};

use crate::output::{CANNOT_PRINT, print};

/// Answers wait for others at most this long, and only while more questions have already arrived.
/// Writing each by itself would take longer than working it out.
const LONGEST_WAIT: Duration = Duration::from_micros(500);

/// Prints `answer` for a question or, if that is `-`, for every line of standard input. A bad line
/// gets its error in place of an answer, and the others go on.
pub fn answer_each(
    question: &str,
    json: bool,
    mut answer: impl FnMut(&str) -> Result<String>,
) -> Result<()> {
    if question != "-" {
        return print(format!("{}\n", answer(question)?.trim_end()));
    }
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut lines = Lines(BufReader::with_capacity(1 << 16, io::stdin()));
    let mut number = 0;
    let mut failures = 0;
    let mut started = Instant::now();
    let mut flushed = started;
    let mut slow = true;
    while let Some(line) = lines.next() {
        number += 1;
        let answered = match line {
            Ok(line) if line.is_empty() => Ok(None),
            Ok(line) => answer(&line).map(Some),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(error.into()),
            Err(error) => return Err(error).context("cannot read the questions"),
        };
        failures += usize::from(answered.is_err());
        match answered
            .map_err(|error| format!("line {number}: {}", printable(&format!("{error:#}"))))
        {
            Ok(None) => Ok(()),
            Ok(Some(answer)) => writeln!(output, "{}", answer.trim_end()),
            Err(error) if json => writeln!(output, "{}", serde_json::json!({ "error": error })),
            Err(error) => writeln!(output, "error: {error}"),
        }
        .context(CANNOT_PRINT)?;
        let now = Instant::now();
        if slow || now - flushed > LONGEST_WAIT || !lines.0.buffer().contains(&b'\n') {
            output.flush().context(CANNOT_PRINT)?;
            flushed = now;
        }
        slow = now - started > LONGEST_WAIT;
        started = now;
    }
    output.flush().context(CANNOT_PRINT)?;
    if failures > 0 {
        bail!("{failures} of the lines could not be answered");
    }
    Ok(())
}
