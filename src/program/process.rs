//! One running copy of a program, and whatever it has started.

use std::{
    ffi::OsString,
    io::{self, Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::Duration,
};

use cuatro_engine::internal::Board;
use tokio::{
    sync::mpsc,
    time::{sleep, timeout},
};

use super::fault::FaultKind;

/// The most that is read for one answer, blank lines included.
const ANSWER_BYTES: usize = 4096;
/// The line, before its answer, by which a program asks to draw on its bank of time.
const BANK_LINE: &[u8] = b"bank";
/// How long to wait for the exit status of a process that has closed its output.
const EXIT_WAIT: Duration = Duration::from_secs(2);
const EXIT_POLL: Duration = Duration::from_millis(2);

/// Each pipe has a thread, since a program may leave either blocked for good.
pub struct Process {
    child: Child,
    input: mpsc::UnboundedSender<String>,
    output: mpsc::Receiver<Vec<u8>>,
}

impl Process {
    /// Its standard error is ours.
    pub fn start(words: &[OsString], board: Board) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Python holds back what it prints to a pipe, which would look like a hang.
        command.env("PYTHONUNBUFFERED", "1").env("CUATRO_BOARD", board.to_string());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let (mut stdin, mut stdout) = child.stdin.take().zip(child.stdout.take()).expect("piped");
        let ((input, mut lines), (chunks, output)) = (mpsc::unbounded_channel(), mpsc::channel(1));
        let process = Self { child, input, output };

        thread::Builder::new().spawn(move || {
            while lines.blocking_recv().is_some_and(|it| stdin.write_all(it.as_bytes()).is_ok()) {}
        })?;
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; ANSWER_BYTES];
            while let Ok(length @ 1..) = stdout.read(&mut chunk)
                && chunks.blocking_send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(process)
    }

    /// Sends a line and reads one back. An error comes with what was printed.
    pub async fn exchange(
        &mut self,
        question: &str,
        limit: Duration,
        bank: Duration,
    ) -> Result<String, (FaultKind, String)> {
        // An extra line is a fault, since it would be taken for the answer to this position.
        let mut printed = self.output.try_recv().unwrap_or_default();
        let read = if answer_in(&printed).is_empty() {
            // If the program has died, the read below reports that, along with its last output.
            let _ = self.input.send(format!("{question}\n"));
            match timeout(limit, self.read_answer(&mut printed)).await {
                Err(_) if asks_for_bank(&printed) => {
                    timeout(bank, self.read_answer(&mut printed)).await
                }
                read => read,
            }
        } else {
            Ok(Err(FaultKind::TooMuchOutput))
        };
        let banked = asks_for_bank(&printed);
        let printed = String::from_utf8_lossy(answer_in(&printed)).trim().to_owned();
        let kind = match read {
            Ok(Ok(())) => return Ok(printed),
            Ok(Err(FaultKind::Ended(_))) => {
                FaultKind::Ended(timeout(EXIT_WAIT, self.exit_status()).await.ok())
            }
            Ok(Err(kind)) => kind,
            // The program may have died while a process that it started keeps the output open.
            Err(_) => match self.child.try_wait() {
                Ok(Some(status)) => FaultKind::Ended(Some(status)),
                _ if banked => FaultKind::OutOfTime(limit + bank),
                _ => FaultKind::TimedOut(limit),
            },
        };
        Err((kind, printed))
    }

    async fn read_answer(&mut self, printed: &mut Vec<u8>) -> Result<(), FaultKind> {
        while !answer_in(printed).contains(&b'\n') && printed.len() < ANSWER_BYTES {
            printed.extend(self.output.recv().await.ok_or(FaultKind::Ended(None))?);
        }
        match printed.len() >= ANSWER_BYTES || answer_in(printed).trim_ascii().contains(&b'\n') {
            true => Err(FaultKind::TooMuchOutput),
            false => Ok(()),
        }
    }

    async fn exit_status(&mut self) -> ExitStatus {
        loop {
            if let Ok(Some(status)) = self.child.try_wait() {
                return status;
            }
            sleep(EXIT_POLL).await;
        }
    }
}

/// What follows the blank lines and the requests for the bank.
fn answer_in(printed: &[u8]) -> &[u8] {
    let mut rest = printed.trim_ascii_start();
    while asks_for_bank(rest) {
        rest = rest[BANK_LINE.len()..].trim_ascii_start();
    }
    rest
}

fn asks_for_bank(printed: &[u8]) -> bool {
    matches!(printed.trim_ascii_start().strip_prefix(BANK_LINE), Some([b'\r' | b'\n', ..]))
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
