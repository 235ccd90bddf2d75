//! Opening a port, and saying what to do if that fails.

use std::{io, net::SocketAddr};

use tokio::net::{TcpListener, TcpSocket};

use super::address::local;

/// After a restart, everyone reconnects at once.
const BACKLOG: u32 = 4096;

/// A port that could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {source}; {}choose another address with {flag}", self.remedy())]
pub struct ListenError {
    /// The address.
    pub address: SocketAddr,
    /// The system's reason.
    pub source: io::Error,
    flag: &'static str,
}

impl ListenError {
    fn remedy(&self) -> &'static str {
        match self.source.kind() {
            io::ErrorKind::AddrInUse => "stop the program that has that port, or ",
            io::ErrorKind::PermissionDenied if cfg!(unix) && self.address.port() < 1024 => {
                "a port below 1024 needs root or the systemd unit, so use one of those, or "
            }
            _ => "",
        }
    }
}

/// Also gives the address that was really bound. `flag` is the one that names it.
pub fn listen(
    address: SocketAddr,
    flag: &'static str,
) -> Result<(TcpListener, SocketAddr), ListenError> {
    let bind = |address: SocketAddr| {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // A restart must not wait for old connections to time out. On Windows the option means
        // something else: sharing the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address).map(|()| socket)
    };
    let open = || {
        // Windows and macOS let us listen on every address while another program has the port on
        // loopback. This machine's browser would then reach that program.
        if let Err(error) = bind(local(address))
            && error.kind() == io::ErrorKind::AddrInUse
        {
            return Err(error);
        }
        let socket = bind(address)?;
        let bound = socket.local_addr()?;
        Ok((socket.listen(BACKLOG)?, bound))
    };
    open().map_err(|source| ListenError { address, source, flag })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_port_that_needs_root_says_so() {
        let (address, source) = (([0; 4], 443).into(), io::ErrorKind::PermissionDenied.into());
        let said = ListenError { address, source, flag: "--listen" }.to_string();
        assert!(said.contains("needs root") && said.ends_with("--listen"), "{said}");
    }
}
