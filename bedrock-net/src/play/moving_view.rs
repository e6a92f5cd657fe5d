//! Which chunks a player is to be sent as it moves, and which it has forgotten.

use std::collections::{HashSet, VecDeque};

use bedrock_packets::terrain::{ChunkRadiusUpdated, LevelChunk};
use bedrock_packets::{ChunkPos, Packet, Vec3};

use crate::{Result, Sender, View};

/// How many bytes may be on their way to a player when it is sent another chunk. All else that it is sent waits behind
/// them, and at a round trip of 100 ms they still allow 1.3 MB a second.
const WINDOW: u64 = 128 << 10;
/// A client that requests its sub-chunks answers each small chunk with a large request.
const CHUNKS_AT_ONCE: usize = 64;

/// A [`View`] that follows its player: it tells which chunks to send, nearest first, and which the client has dropped.
///
/// It spans a circle, since a client keeps nothing beyond that. A chunk in a corner of the square would be dropped, and
/// be missing when the player came near.
#[derive(Clone, Debug)]
pub struct MovingView {
    /// What the client has been told, and what it is to be told next.
    told: Option<View>,
    wanted: View,
    owes_radius: bool,
    sent: HashSet<ChunkPos>,
    steps: VecDeque<ViewStep>,
}

/// One thing that a [`MovingView`] asks of its program.
#[derive(Clone, Debug, PartialEq)]
pub enum ViewStep {
    /// Send this packet, which moves the view or changes its radius.
    Tell(Box<Packet>),
    /// The client has dropped this chunk.
    Forget(ChunkPos),
    /// Send this chunk.
    Send(ChunkPos),
}

impl MovingView {
    /// For the view that [`start_game`](crate::Connection::start_game) gave, of which no chunk has been sent.
    #[must_use]
    pub fn new(view: View) -> Self {
        let mut moving = Self {
            told: Some(view),
            wanted: view,
            owes_radius: false,
            sent: HashSet::new(),
            steps: VecDeque::new(),
        };
        moving.plan_chunks();
        moving
    }

    /// Follows a `PlayerAuthInput` or a `RequestChunkRadius`, up to the [world's radius](crate::World::with_max_radius),
    /// and ignores any other packet. It only takes a note, so a flood of them costs little.
    ///
    /// The position is the client's own word. A server that checks moves calls [`move_to`](Self::move_to) instead.
    pub fn follow(&mut self, packet: &Packet) {
        match packet {
            Packet::PlayerAuthInput(input) => self.move_to(input.position),
            Packet::RequestChunkRadius(request) => {
                (self.wanted, self.owes_radius) = (self.wanted.with_radius(request.radius), true);
            }
            _ => {}
        }
    }

    /// Puts the player somewhere else, as for a teleport. A position that isn't finite is ignored.
    pub fn move_to(&mut self, position: Vec3) {
        if <[f32; 3]>::from(position).iter().all(|axis| axis.is_finite()) {
            self.wanted = self.wanted.at(position);
        }
    }

    /// Starts over, after a `ChangeDimension` has made the client drop every chunk.
    pub fn restart(&mut self) {
        self.told = None;
        self.steps.extend(self.sent.drain().map(ViewStep::Forget));
    }

    /// Whether the client has this chunk, and so needs to hear of changes to it.
    #[must_use]
    pub fn contains(&self, chunk: ChunkPos) -> bool {
        self.sent.contains(&chunk)
    }

    /// The next thing to do, if there is any. Stop calling it whenever you like, to set your own pace.
    pub fn poll(&mut self) -> Option<ViewStep> {
        let is_told = self
            .told
            .is_some_and(|told| (told.center, told.radius) == (self.wanted.center, self.wanted.radius));
        if self.owes_radius || !is_told {
            self.plan();
        }
        let step = self.steps.pop_front()?;
        if let ViewStep::Send(chunk) = step {
            self.sent.insert(chunk);
        }
        Some(step)
    }

    /// Does the steps that the link has room for, with the chunks that `load` gives, and flushes. Call it every tick.
    /// It gives the chunks that the client has dropped.
    ///
    /// # Errors
    ///
    /// If `load` fails, in which case that chunk is asked for again by the next call, or if sending does.
    pub fn send(
        &mut self,
        to: &Sender,
        mut load: impl FnMut(ChunkPos) -> Result<LevelChunk>,
    ) -> Result<Vec<ChunkPos>> {
        let traffic = to.traffic();
        let (mut on_the_way, mut count) = (traffic.sent.saturating_sub(traffic.delivered), 0);
        let mut forgotten = Vec::new();
        while let Some(step) = self.poll() {
            match step {
                ViewStep::Tell(packet) => to.push(&*packet)?,
                ViewStep::Forget(chunk) => forgotten.push(chunk),
                ViewStep::Send(chunk) if on_the_way >= WINDOW || count == CHUNKS_AT_ONCE => {
                    self.take_back(chunk, Vec::new());
                    break;
                }
                ViewStep::Send(chunk) => {
                    let pushed =
                        load(chunk).and_then(|packet| to.push(&packet).map(|()| packet.payload.len()));
                    on_the_way +=
                        pushed.inspect_err(|_| self.take_back(chunk, std::mem::take(&mut forgotten)))? as u64;
                    count += 1;
                }
            }
        }
        to.flush().map(|()| forgotten)
    }

    /// Sends every chunk that is due, and waits for the link where it must. Call it before
    /// [`spawn`](crate::Connection::spawn), which a client doesn't finish without its terrain.
    ///
    /// # Errors
    ///
    /// If `load` fails, or sending does.
    pub async fn send_all(
        &mut self,
        to: &Sender,
        mut load: impl FnMut(ChunkPos) -> Result<LevelChunk>,
    ) -> Result<()> {
        while let Some(step) = self.poll() {
            match step {
                ViewStep::Tell(packet) => to.push(&*packet)?,
                ViewStep::Forget(_) => {}
                ViewStep::Send(chunk) => {
                    load(chunk)
                        .and_then(|packet| to.push(&packet))
                        .inspect_err(|_| self.take_back(chunk, Vec::new()))?;
                    to.ready().await?;
                }
            }
        }
        to.flush()
    }

    /// For steps that weren't done after all.
    fn take_back(&mut self, chunk: ChunkPos, forgotten: Vec<ChunkPos>) {
        self.sent.remove(&chunk);
        self.steps.push_front(ViewStep::Send(chunk));
        forgotten.into_iter().for_each(|chunk| self.steps.push_front(ViewStep::Forget(chunk)));
    }

    fn plan(&mut self) {
        let view = self.wanted;
        self.steps.retain(|step| !matches!(step, ViewStep::Send(_)));
        let radius =
            self.owes_radius.then(|| ChunkRadiusUpdated::default().with_radius(view.radius.into()).into());
        let packets = radius.into_iter().chain([Packet::from(view.publisher_update())]);
        self.steps.extend(packets.map(|packet| ViewStep::Tell(packet.into())));
        self.steps.extend(self.sent.extract_if(|chunk| !view.is_in_circle(*chunk)).map(ViewStep::Forget));
        (self.told, self.owes_radius) = (Some(view), false);
        self.plan_chunks();
    }

    fn plan_chunks(&mut self) {
        let is_due = |chunk: &ChunkPos| self.wanted.is_in_circle(*chunk) && !self.sent.contains(chunk);
        self.steps.extend(self.wanted.chunks().filter(is_due).map(ViewStep::Send));
    }
}
