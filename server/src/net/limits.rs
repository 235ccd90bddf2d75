//! How much one address, and everyone together, may ask. Each allowance lets a class behind one
//! address arrive and play together, and grows with `--people-per-address`.
//! docs/hosts/limits.md states them for operators.

use std::{
    fmt::{self, Display},
    hash::Hash,
    net::{IpAddr, Ipv6Addr},
    num::NonZeroU32,
    sync::Arc,
    time::Duration,
};

use cuatro_protocol::ErrorCode;
use dashmap::DashMap;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::Instant,
};

use super::hints::Seldom;
use crate::base::ids::PlayerId;

/// The number of people that the allowances below are for.
pub const CLASS: u32 = 60;

/// How many may be used in a burst, and the milliseconds after which one more is allowed.
#[derive(Clone, Copy)]
struct Allowance(u32, u64);

const REQUESTS: Allowance = Allowance(2000, 5);
const PLAYERS: Allowance = Allowance(150, 10_000);
const PLAYERS_IN_ALL: Allowance = Allowance(5000, 50);
const ROOMS: Allowance = Allowance(500, 1000);
const ROOMS_IN_ALL: Allowance = Allowance(20_000, 10);
const TOURNAMENTS: Allowance = Allowance(30, 60_000);
const TOURNAMENTS_IN_ALL: Allowance = Allowance(1000, 1000);
const WRONG_CODES: Allowance = Allowance(120, 2000);
/// Wrong keys also count as wrong codes. This allowance is the larger, so an address is barred by itself before it can
/// get everyone barred.
const WRONG_KEYS: Allowance = Allowance(2 * WRONG_CODES.0, WRONG_CODES.1);
/// At this rate, finding one of 10,000 pupils' cards takes about 35 years.
const WRONG_KEYS_IN_ALL: Allowance = Allowance(10_000, 10);
const SOLVES: Allowance = Allowance(300, 50);
/// Only pictures that must be drawn count, and not those in the cache.
const PICTURES: Allowance = Allowance(240, 200);
/// Everyone in the player's rooms sees each new name, so fast renaming could be used as a chat.
const RENAMES: Allowance = Allowance(10, 60_000);
const REPORTS: Allowance = Allowance(120, 60_000);
const MESSAGES: Allowance = Allowance(40, 50);

/// The limit for one address. A browser opens up to six connections for a page.
const HTTP_CONNECTIONS: u32 = 512;
const HTTP_CONNECTIONS_IN_ALL: usize = 4096;
const SOCKETS: u32 = 512;
/// Connections for metrics have their own limit, since metrics matter most when the server is full.
const SCRAPES: usize = 8;

/// Limits apply to a whole IPv6 network, because a home or a school is commonly given a /56 and could use any address
/// in it.
const IPV6_PREFIX: u32 = 56;

impl Allowance {
    fn quota(self, people: u32) -> Quota {
        let burst = NonZeroU32::new(scaled(self.0, people)).expect("no allowance is zero");
        Quota::with_period(Duration::from_millis(self.1) * CLASS / people)
            .expect("no period is zero")
            .allow_burst(burst)
    }
}

fn scaled(for_a_class: u32, people: u32) -> u32 {
    let scaled = (u64::from(for_a_class) * u64::from(people)).div_ceil(CLASS.into());
    scaled.try_into().unwrap_or(u32::MAX)
}

/// Says in the log which limit an address has met, and how to raise it.
struct Warning(&'static str, Seldom);

impl Warning {
    fn of(limit: &'static str) -> Self {
        Self(limit, Seldom::default())
    }

    fn give(&self, address: impl Display) {
        if self.1.is_due() {
            tracing::warn!(
                "{address} has met the limit on {}; if many people share that address, raise --people-per-address",
                self.0
            );
        }
    }
}

/// An IPv4 address or an IPv6 network, for which limits are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            IpAddr::V4(ip) => ip.fmt(f),
            IpAddr::V6(network) => write!(f, "{network}/{IPV6_PREFIX}"),
        }
    }
}

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => {
                Ipv6Addr::from_bits(ip.to_bits() & (u128::MAX << (128 - IPV6_PREFIX))).into()
            }
            ip => ip,
        })
    }
}

pub struct Limits {
    on: bool,
    pub requests: Rate,
    pub players: Rate,
    pub rooms: Rate,
    pub tournaments: Rate,
    pub solves: Rate,
    pub pictures: Rate,
    pub reports: Rate,
    pub renames: Rate<PlayerId>,
    wrong_codes: Rate,
    wrong_keys: Rate,
    /// Addresses that have guessed too much, and until when they are barred. The key None bars everyone from trying
    /// keys.
    barred: DashMap<Option<Address>, Instant>,
    pub http: Arc<ConnectionLimit>,
    pub sockets: Arc<ConnectionLimit>,
    pub scrapes: Arc<ConnectionLimit>,
}

impl Limits {
    /// `people` may share an address, and None lifts every limit but the server's size. `descriptors`
    /// is how many files the process may hold open.
    pub fn new(people: Option<u32>, max_sockets: usize, descriptors: usize) -> Self {
        /// For the store, the listeners, the scrapes and the logs.
        const RESERVED: usize = 64;
        let spare = descriptors.saturating_sub(RESERVED);
        let each = |connections| people.map(|people| scaled(connections, people));
        let http = HTTP_CONNECTIONS_IN_ALL
            .max(each(HTTP_CONNECTIONS).unwrap_or(0) as usize)
            .min(spare / 6);
        let rate = |name, each, in_all| Rate::new(people, Some(Warning::of(name)), each, in_all);
        Self {
            on: people.is_some(),
            requests: rate("requests", REQUESTS, None),
            players: rate("new players", PLAYERS, Some(PLAYERS_IN_ALL)),
            rooms: rate("new rooms", ROOMS, Some(ROOMS_IN_ALL)),
            tournaments: rate("new tournaments", TOURNAMENTS, Some(TOURNAMENTS_IN_ALL)),
            solves: rate("reviews and analyses", SOLVES, None),
            pictures: rate("pictures", PICTURES, None),
            reports: rate("reports", REPORTS, None),
            renames: Rate::new(people.and(Some(CLASS)), None, RENAMES, None),
            wrong_codes: rate("wrong codes", WRONG_CODES, None),
            wrong_keys: rate("wrong keys", WRONG_KEYS, Some(WRONG_KEYS_IN_ALL)),
            barred: DashMap::new(),
            http: ConnectionLimit::new("HTTP connections", each(HTTP_CONNECTIONS), http),
            sockets: ConnectionLimit::new(
                "open WebSockets",
                each(SOCKETS),
                max_sockets.min(spare - http),
            ),
            scrapes: ConnectionLimit::new("scrapes", None, SCRAPES),
        }
    }

    /// One socket's allowance of messages.
    pub fn messages(&self) -> Option<DefaultDirectRateLimiter> {
        self.on.then(|| RateLimiter::direct(MESSAGES.quota(CLASS)))
    }

    /// Counts a try at a code. After too many wrong codes, an address is refused right ones too.
    /// Otherwise it could go on guessing, since only wrong codes would be refused.
    pub fn guess(&self, address: Address, hit: bool) -> Result<(), ErrorCode> {
        self.count_try(&self.wrong_codes, address, Some(address), hit)
    }

    /// Counts a try at a key as [`Self::guess`] does for a code. It also counts towards a limit for all addresses
    /// together.
    pub fn guess_key(&self, address: Address, hit: bool) -> Result<(), ErrorCode> {
        self.guess(address, hit)?;
        self.count_try(&self.wrong_keys, address, None, hit)
    }

    /// If this miss exceeds the allowance, `bars` is barred: one address, or everyone if it is None.
    fn count_try(
        &self,
        misses: &Rate,
        address: Address,
        bars: Option<Address>,
        hit: bool,
    ) -> Result<(), ErrorCode> {
        if self.barred.get(&bars).is_some_and(|until| *until > Instant::now()) {
            return Err(ErrorCode::RateLimited);
        }
        if hit {
            return Ok(());
        }
        misses.spend(address).inspect_err(|_| {
            self.barred.insert(bars, Instant::now() + Duration::from_millis(WRONG_CODES.1));
        })
    }

    /// Forgets the addresses whose allowances have refilled completely.
    pub fn prune(&self) {
        let rates = [
            &self.requests,
            &self.players,
            &self.rooms,
            &self.solves,
            &self.pictures,
            &self.reports,
            &self.wrong_codes,
            &self.wrong_keys,
        ];
        rates.into_iter().for_each(Rate::prune);
        self.tournaments.prune();
        self.renames.prune();
        self.barred.retain(|_, until| *until > Instant::now());
    }
}

pub struct Rate<Who: Clone + Eq + Hash = Address> {
    each: Option<DefaultKeyedRateLimiter<Who>>,
    in_all: Option<DefaultDirectRateLimiter>,
    warning: Option<Warning>,
}

impl<Who: Clone + Eq + Hash + Display> Rate<Who> {
    fn new(
        people: Option<u32>,
        warning: Option<Warning>,
        each: Allowance,
        in_all: Option<Allowance>,
    ) -> Self {
        Self {
            each: people.map(|people| RateLimiter::keyed(each.quota(people))),
            // Everyone together may always ask at least as much as one address.
            in_all: in_all.zip(people).map(|(in_all, people)| {
                let times = scaled(each.0, people).div_ceil(in_all.0);
                RateLimiter::direct(in_all.quota(CLASS * times))
            }),
            warning,
        }
    }

    fn prune(&self) {
        if let Some(each) = &self.each {
            each.retain_recent();
            each.shrink_to_fit();
        }
    }

    pub fn spend(&self, who: Who) -> Result<(), ErrorCode> {
        // The caller's own limit is checked first, so that a refusal uses none of the shared one.
        if self.each.as_ref().is_some_and(|each| each.check_key(&who).is_err()) {
            self.warning.iter().for_each(|warning| warning.give(&who));
            return Err(ErrorCode::RateLimited);
        }
        let allowed = self.in_all.as_ref().is_none_or(|in_all| in_all.check().is_ok());
        allowed.then_some(()).ok_or(ErrorCode::RateLimited)
    }
}

/// Counts open connections, by address and in all.
pub struct ConnectionLimit {
    each: Option<u32>,
    open: DashMap<Address, u32>,
    pub capacity: usize,
    free: Arc<Semaphore>,
    warning: Warning,
}

/// Counts one connection as open until it is dropped.
pub struct Permit {
    limit: Arc<ConnectionLimit>,
    counted: Option<Address>,
    _place: OwnedSemaphorePermit,
}

impl ConnectionLimit {
    fn new(name: &'static str, each: Option<u32>, capacity: usize) -> Arc<Self> {
        let capacity = capacity.min(Semaphore::MAX_PERMITS);
        Arc::new(Self {
            each,
            open: DashMap::new(),
            capacity,
            free: Arc::new(Semaphore::new(capacity)),
            warning: Warning::of(name),
        })
    }

    /// With no address, as for a proxy, only the limit on the total applies.
    pub fn enter(self: &Arc<Self>, address: Option<Address>) -> Result<Permit, ErrorCode> {
        let place =
            Arc::clone(&self.free).try_acquire_owned().map_err(|_| ErrorCode::ServerFull)?;
        let limited = address.zip(self.each);
        if let Some((address, most)) = limited {
            let mut open = self.open.entry(address).or_default();
            if *open >= most {
                self.warning.give(address);
                return Err(ErrorCode::RateLimited);
            }
            *open += 1;
        }
        Ok(Permit {
            limit: Arc::clone(self),
            counted: limited.map(|(address, _)| address),
            _place: place,
        })
    }

    pub fn in_use(&self) -> usize {
        self.capacity - self.free.available_permits()
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        if let Some(address) = self.counted {
            self.limit.open.remove_if_mut(&address, |_, open| {
                *open -= 1;
                *open == 0
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(ip: &str) -> Address {
        ip.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn an_ipv6_network_is_one_address() {
        assert_eq!(address("2001:db8:0:1::1"), address("2001:db8:0:ff:abcd::2"));
        assert_ne!(address("2001:db8:0:100::1"), address("2001:db8::1"));
        assert_eq!(address("::ffff:192.0.2.1"), address("192.0.2.1"));
    }

    #[test]
    fn many_addresses_together_meet_the_servers_own_allowance() {
        let limits = Limits::new(Some(CLASS), 10, 1024);
        for (rate, Allowance(at_once, _)) in
            [(&limits.players, PLAYERS_IN_ALL), (&limits.rooms, ROOMS_IN_ALL)]
        {
            let mut tries = (0..100 * at_once).map(|n| rate.spend(IpAddr::V4(n.into()).into()));
            let allowed = tries.position(|tried| tried.is_err()).expect("a refusal");
            assert!(allowed >= at_once as usize);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn guessing_keys_is_bounded_for_an_address_and_for_all_together() {
        let (limits, from) =
            (Limits::new(Some(CLASS), 10, 1024), |n: u32| IpAddr::V4(n.into()).into());
        let refused = (0..1000).filter(|_| limits.guess_key(from(0), false).is_err()).count();
        assert!(refused > 800);
        assert!(
            limits.guess_key(from(0), true).is_err() && limits.guess_key(from(1), true).is_ok()
        );

        let allowed = (1..1_000_000).position(|n| limits.guess_key(from(n), false).is_err());
        assert!(allowed.expect("a refusal") > 9000);
        assert!(limits.guess_key(from(u32::MAX), true).is_err());
        assert!(limits.guess(from(u32::MAX), true).is_ok(), "rooms' codes still work");
    }

    #[test]
    fn a_connections_place_comes_back() {
        let (limit, one, other) =
            (ConnectionLimit::new("tests", Some(1), 2), address("192.0.2.1"), address("192.0.2.2"));
        let first = limit.enter(Some(one)).unwrap();
        assert_eq!(limit.enter(Some(one)).err(), Some(ErrorCode::RateLimited));
        let _second = limit.enter(Some(other)).unwrap();
        assert_eq!(limit.enter(None).err(), Some(ErrorCode::ServerFull));
        drop(first);
        assert!(limit.enter(Some(one)).is_ok());
        assert_eq!(limit.open.len(), 1);
    }
}
