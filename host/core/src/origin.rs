//! Addresses are parsed and compared whole, never by prefix.

use bridge_protocol::EXTENSION_ID;
use url::{Host, Url};

pub fn is_extension(origin: &str) -> bool {
    origin.strip_prefix("chrome-extension://") == Some(EXTENSION_ID)
}

/// The address, if it is HTTP or HTTPS.
pub fn web_url(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

pub fn of(address: &str) -> Option<String> {
    Some(web_url(address)?.origin().ascii_serialization())
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name.trim_end_matches('.').rsplit('.').next() == Some("localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.to_canonical().is_loopback(),
        None => false,
    }
}

/// Whether the address reaches one of `ports` on this machine, by any of its names.
pub fn is_forbidden(url: &Url, ports: &[u16]) -> bool {
    let unspecified = matches!(url.host_str(), Some("0.0.0.0" | "[::]"));
    (is_loopback(url) || unspecified) && url.port_or_known_default().is_some_and(|port| ports.contains(&port))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_of_this_machine_is_forbidden_and_no_look_alike_is() {
        let forbidden = |host: &str| is_forbidden(&web_url(&format!("http://{host}/")).unwrap(), &[3080]);
        for host in
            ["localhost", "LOCALHOST.", "a.localhost", "127.1", "2130706433", "[::1]", "[::ffff:127.0.0.1]", "0"]
        {
            assert!(forbidden(&format!("{host}:3080")), "{host}");
        }
        for host in ["localhost:3081", "127.0.0.1.example.com:3080", "localhost:3080@example.com", "notlocalhost:3080"]
        {
            assert!(!forbidden(host), "{host}");
        }
    }
}
