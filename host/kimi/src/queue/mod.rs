//! Queues an account's searches across processes. The turns are file locks, so a process that dies frees its own.

mod ledger;

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bridge_system::Home;

use self::ledger::{Ledger, Width};
use crate::budget::Budget;
use crate::{Code, Error, Result};

const POLL: Duration = Duration::from_millis(40);
const LANES: [&str; 2] = ["lane-1", "lane-2"];
const IN_FLIGHT: &str = "in-flight";

pub(crate) struct Queue {
    folder: PathBuf,
}

/// One search's right to send, until it is dropped.
pub(crate) struct Turn {
    _lanes: Vec<File>,
}

/// A model request that is on its way.
pub(crate) struct Flight {
    start: u64,
    _lock: File,
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as u64)
}

impl Queue {
    pub fn new(home: &Home, account: &str) -> Result<Self> {
        let folder = home.prepare("kimi").map_err(unusable)?.join(account);
        Ok(Self { folder })
    }

    /// Waits for a turn, and gives up as soon as the wait would leave too little time to finish.
    pub async fn admit(&self, budget: &Budget) -> Result<Turn> {
        let mut has_waited = false;
        loop {
            let (turn, ledger, now) = self.with_ledger(|ledger, now| {
                let turn = if ledger.wait_for(1, now) == 0 { self.take_turn(ledger.width())? } else { None };
                Ok((turn, ledger.clone(), now))
            })?;
            let is_delayed = has_waited || turn.is_none() || ledger.wait_for(2, now) > 0;
            if is_delayed && Duration::from_millis(ledger.time_to_answer(now)) + 2 * POLL >= budget.left() {
                return Err(too_late(ledger.per_minute()));
            }
            if let Some(turn) = turn {
                return Ok(turn);
            }
            has_waited = true;
            budget.pause(POLL).await?;
        }
    }

    /// Waits until the limit allows a request. One that is too far off is sent anyway: a refusal is free, and the
    /// service knows better than the ledger.
    pub async fn pace(&self, budget: &Budget) -> Result<()> {
        let wait = Duration::from_millis(self.with_ledger(|ledger, now| Ok(ledger.wait_for(1, now)))?);
        if wait.is_zero() || wait >= budget.left() { Ok(()) } else { budget.pause(wait).await }
    }

    /// Whether the limit would keep the request after the next from finishing in time.
    pub fn allows_only_one_more(&self, budget: &Budget) -> Result<bool> {
        self.with_ledger(|ledger, now| {
            Ok(ledger.wait_for(2, now) > 0 && Duration::from_millis(ledger.time_to_answer(now)) >= budget.left())
        })
    }

    pub fn is_one_at_a_time(&self) -> Result<bool> {
        self.with_ledger(|ledger, _| Ok(ledger.width() == Width::One))
    }

    pub fn take_off(&self) -> Result<Flight> {
        self.with_ledger(|_, start| {
            let lock = self.open(IN_FLIGHT)?;
            lock.lock_shared()?;
            Ok(Flight { start, _lock: lock })
        })
    }

    pub fn accepted(&self, flight: Flight) -> Result<()> {
        self.with_ledger(|ledger, now| {
            ledger.accepted(flight.start, now);
            Ok(())
        })
    }

    pub fn learn(&self, per_minute: usize) -> Result<()> {
        self.with_ledger(|ledger, now| {
            ledger.learn(per_minute, now);
            Ok(())
        })
    }

    fn take_turn(&self, width: Width) -> io::Result<Option<Turn>> {
        let mut lanes = Vec::new();
        for name in LANES {
            lanes.extend(self.try_lock(name)?);
        }
        let is_alone = lanes.len() == LANES.len();
        let kept = match width {
            Width::Unlimited => 0,
            Width::One if is_alone => LANES.len(),
            // Between another search's requests, this one would be accepted on any tier, and use up what that needs.
            Width::Two if is_alone || !lanes.is_empty() && self.try_lock(IN_FLIGHT)?.is_none() => 1,
            Width::One | Width::Two => return Ok(None),
        };
        lanes.truncate(kept);
        Ok(Some(Turn { _lanes: lanes }))
    }

    fn try_lock(&self, name: &str) -> io::Result<Option<File>> {
        let file = self.open(name)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(problem)) => Err(problem),
        }
    }

    /// The lock is never held across an await, so blocking on it is brief.
    fn with_ledger<T>(&self, work: impl FnOnce(&mut Ledger, u64) -> io::Result<T>) -> Result<T> {
        let locked = || {
            fs::create_dir_all(&self.folder)?;
            let mut file = self.open("ledger.json")?;
            file.lock()?;
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            // A new or half-written ledger only means that the limit is learnt again.
            let stored: Ledger = serde_json::from_slice(&bytes).unwrap_or_default();
            let (mut ledger, now) = (stored.clone(), now());
            ledger.forget_old(now);
            let result = work(&mut ledger, now)?;
            if ledger != stored {
                file.set_len(0)?;
                file.rewind()?;
                file.write_all(&serde_json::to_vec(&ledger)?)?;
            }
            Ok(result)
        };
        locked().map_err(|problem: io::Error| unusable(format!("{}: {problem}", self.folder.display())))
    }

    fn open(&self, name: &str) -> io::Result<File> {
        File::options().read(true).write(true).create(true).truncate(false).open(self.folder.join(name))
    }
}

fn unusable(problem: impl std::fmt::Display) -> Error {
    let message = format!("The queue of searches cannot be kept ({problem}).");
    Error::new(Code::Internal, message, "Set DSH_BRIDGE_HOME to a folder that you can write to.")
}

fn too_late(per_minute: Option<usize>) -> Error {
    let cause = match per_minute {
        Some(limit) => format!("the account's rate limit is {limit} requests a minute, and a search takes two"),
        None => "earlier searches are still running".to_owned(),
    };
    Error::new(
        Code::RateLimited,
        format!("This search could not finish in time, so it was not started and not billed: {cause}."),
        "Try again in a minute, with one query.",
    )
}
