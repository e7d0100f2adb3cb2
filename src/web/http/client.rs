//! Who sent a request and how they reached the site, as far as the proxies in front can be believed.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Once;

use axum::http::{HeaderMap, header};
use ipnet::IpNet;

#[derive(Clone)]
pub struct Client {
    /// What the limits go by.
    pub address: IpAddr,
    /// The scheme and host by which they reached the site.
    pub origin: String,
}

/// What the operator has said of the way to the site.
pub struct Gateway {
    pub proxies: Vec<IpNet>,
    /// Scheme and host, with no slash at the end.
    pub public_url: Option<String>,
}

impl Gateway {
    pub fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|range| range.contains(&address.to_canonical()))
    }

    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> Client {
        let origin = self.public_url.clone().unwrap_or_else(|| {
            let host = text(headers, header::HOST.as_str()).unwrap_or("localhost");
            let scheme = if self.is_https(peer, headers, host) { "https" } else { "http" };
            format!("{scheme}://{host}")
        });
        Client { address: self.address(peer, headers), origin }
    }

    /// `X-Forwarded-For` is read from its end, and only as far back as our own proxies wrote it.
    pub fn address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(','));
        let mut client = peer.to_canonical();
        while self.is_proxy(client)
            && let Some(hop) = hops.next().and_then(read_hop)
        {
            client = hop.to_canonical();
        }
        match client {
            // One household has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => client,
        }
    }

    /// A trusted proxy says so, or the browser does by coming from an https page of this host.
    fn is_https(&self, peer: IpAddr, headers: &HeaderMap, host: &str) -> bool {
        let scheme = text(headers, "x-forwarded-proto").and_then(|list| list.split(',').next());
        if scheme.is_some_and(|scheme| scheme.trim().eq_ignore_ascii_case("https")) {
            if self.is_proxy(peer) {
                return true;
            }
            static WARNING: Once = Once::new();
            WARNING.call_once(|| {
                tracing::warn!("a proxy that is not trusted forwards https: set --public-url and --trusted-proxy");
            });
        }
        let pages = ["origin", "referer"].into_iter().filter_map(|name| text(headers, name));
        let mut hosts = pages.filter_map(|url| url.strip_prefix("https://")?.split('/').next());
        hosts.any(|from| from.eq_ignore_ascii_case(host))
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// Some proxies write the port too, or brackets round IPv6.
fn read_hop(hop: &str) -> Option<IpAddr> {
    let with_port = hop.trim().parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| hop.trim().trim_matches(['[', ']']).parse()).ok()
}
