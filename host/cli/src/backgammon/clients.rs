//! Serving several connections at once, so that an idle one holds up no other.

use std::io;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Weak};
use std::time::Duration;

/// Beyond this many, the oldest connection that has never spoken makes room for a new one. If all
/// have spoken, the new one is turned away.
const MOST_CLIENTS: usize = 32;
/// Lets files be closed when the system has run out of them.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

struct Client {
    link: TcpStream,
    /// Set once it has sent something.
    has_spoken: std::sync::OnceLock<()>,
}

/// Has `serve` talk to each client on a thread of its own, for ever.
pub fn serve_each(
    listener: &TcpListener,
    serve: impl Fn(&TcpStream) -> io::Result<()> + Sync,
) -> ! {
    let mut clients: Vec<Weak<Client>> = Vec::new();
    std::thread::scope(|scope| {
        loop {
            let Ok((link, _)) = listener.accept() else {
                std::thread::sleep(PAUSE_AFTER_FAILURE);
                continue;
            };
            clients.retain(|client| client.strong_count() > 0);
            if clients.len() == MOST_CLIENTS && !close_a_silent_one(&mut clients) {
                note!("A connection is turned away: {MOST_CLIENTS} are being served already.");
                continue;
            }
            let client = Arc::new(Client { link, has_spoken: Default::default() });
            clients.push(Arc::downgrade(&client));
            let serve = &serve;
            scope.spawn(move || {
                if client.link.peek(&mut [0]).is_ok_and(|bytes| bytes > 0) {
                    _ = client.has_spoken.set(());
                    serve(&client.link)
                        .unwrap_or_else(|error| note!("A connection ended: {error}"));
                }
            });
        }
    })
}

fn close_a_silent_one(clients: &mut Vec<Weak<Client>>) -> bool {
    let is_silent = |client: &Weak<Client>| {
        client.upgrade().is_none_or(|client| client.has_spoken.get().is_none())
    };
    let Some(oldest) = clients.iter().position(is_silent) else { return false };
    // One that has ended by itself has made room too.
    _ = clients.remove(oldest).upgrade().map(|client| client.link.shutdown(Shutdown::Both));
    true
}
