//! Tells the player's answers to the present server from those that were meant for an earlier one.

use std::collections::VecDeque;
use std::mem;

use bedrock_packets::actor::{ActorData, ActorFlag, SetActorData};
use bedrock_packets::block::{BlockActorData, OpenSign};
use bedrock_packets::command::CommandRequest;
use bedrock_packets::connection::{Disconnect, NetworkStackLatency, PacketViolationWarning};
use bedrock_packets::inventory::{
    CloseCause, CloseStep, ContainerClose, ContainerId, ContainerKind, ContainerOpen, ItemStackRequest,
    ItemStackResponse, StackResponse, StackResult, UpdateEquip, UpdateTrade, VirtualContainerClose,
    VirtualContainerOpen,
};
use bedrock_packets::map::MapInfoRequest;
use bedrock_packets::player::{ActionKind, EmoteList, PlayerAction, PlayerSkin, UpdateClientOptions};
use bedrock_packets::service::{PartyChanged, PartyDestinationCookieResponse, SendPartyDestinationCookie};
use bedrock_packets::terrain::{RequestChunkRadius, SubChunkRequest};
use bedrock_packets::text::{Chat, Text};
use bedrock_packets::ui::{
    ClientboundCloseForm, ClientboundDataDrivenUICloseScreen, ClientboundDataDrivenUIShowScreen,
    ModalFormRequest, ModalFormResponse, NpcDialogue, NpcDialogueAction, ServerSettingsResponse,
    ServerboundDataDrivenScreenClosed, ShowCredits,
};
use bedrock_packets::world::ChangeDimension;
use bedrock_packets::{BlockPos, Packet, PacketType, UniqueId};

use super::{Fate, Ids};

const FIRST_FORM: u32 = 1 << 30;
/// How many open questions are kept. Beyond that the oldest is forgotten, so a peer that never answers costs no memory.
const MAX_OPEN: usize = 1024;
/// The timestamp of the `NetworkStackLatency` of the first move. It is far from the counters and the clocks of servers.
const FIRST_STAMP: u64 = 7 << 32;
/// What clients are reported to multiply a timestamp by, when they send it back.
const STAMP_FACTORS: [u64; 3] = [1, 1000, 1_000_000];

/// What a player may send on its way to the next server, since it doesn't depend on the world that it sees.
const OF_ANY_WORLD: [u16; 12] = [
    Chat::ID,
    CommandRequest::ID,
    Disconnect::ID,
    EmoteList::ID,
    MapInfoRequest::ID,
    PacketViolationWarning::ID,
    PartyChanged::ID,
    PlayerSkin::ID,
    RequestChunkRadius::ID,
    SubChunkRequest::ID,
    Text::ID,
    UpdateClientOptions::ID,
];

/// Something that a server has opened or asked, and that the client will answer.
#[derive(Clone, Debug, PartialEq)]
enum Question {
    Container(ContainerId),
    VirtualContainer(u64),
    Screen(u32),
    Sign(BlockPos),
    Credits,
    Cookie(String),
}

#[derive(Debug, Default)]
pub(super) struct Answers {
    open: VecDeque<Question>,
    /// Those of earlier servers.
    stale: VecDeque<Question>,
    /// Of the container that was opened last.
    kind: ContainerKind,
    dialogue: Option<UniqueId>,
    /// Each open form's id for the client, and for the server. Two servers may use one id, so it cannot stay.
    forms: VecDeque<(u32, u32)>,
    form_count: u32,
    /// The player's stack requests that the server has yet to answer.
    requests: VecDeque<i32>,
    moves: u64,
    /// Whether the client has yet to see the last move.
    is_behind: bool,
    /// Whether the last change of dimension was that of a move.
    has_travelled: bool,
}

impl Answers {
    pub(super) fn watches_server(id: u16) -> bool {
        matches!(
            id,
            ChangeDimension::ID
                | ClientboundDataDrivenUIShowScreen::ID
                | ContainerOpen::ID
                | ItemStackResponse::ID
                | ModalFormRequest::ID
                | NpcDialogue::ID
                | OpenSign::ID
                | SendPartyDestinationCookie::ID
                | ServerSettingsResponse::ID
                | ShowCredits::ID
                | UpdateEquip::ID
                | UpdateTrade::ID
                | VirtualContainerOpen::ID
        )
    }

    /// Notes what the server asks, and tells whether it changed the packet.
    pub(super) fn ask(&mut self, packet: &mut Packet) -> bool {
        match packet {
            Packet::ModalFormRequest(ModalFormRequest { id, .. })
            | Packet::ServerSettingsResponse(ServerSettingsResponse { id, .. }) => {
                self.form_count = (self.form_count + 1) % FIRST_FORM;
                let renumbered = FIRST_FORM + self.form_count;
                push_bounded(&mut self.forms, (renumbered, mem::replace(id, renumbered)));
                return true;
            }
            Packet::ContainerOpen(ContainerOpen { container, kind, .. })
            | Packet::UpdateEquip(UpdateEquip { container, kind, .. })
            | Packet::UpdateTrade(UpdateTrade { container, kind, .. }) => {
                self.kind = *kind;
                self.open(Question::Container(*container));
            }
            Packet::VirtualContainerOpen(it) => self.open(Question::VirtualContainer(it.session)),
            Packet::ClientboundDataDrivenUIShowScreen(it) => self.open(Question::Screen(it.form_id)),
            Packet::OpenSign(it) => self.open(Question::Sign(it.position)),
            Packet::ShowCredits(_) => self.open(Question::Credits),
            Packet::SendPartyDestinationCookie(it) => self.open(Question::Cookie(it.cookie.to_string())),
            Packet::NpcDialogue(it) => {
                self.dialogue = (it.action == NpcDialogueAction::Open).then_some(it.npc)
            }
            Packet::ChangeDimension(_) => self.has_travelled = false,
            Packet::ItemStackResponse(it) => {
                self.requests.retain(|id| it.responses.iter().all(|response| response.request_id != *id));
            }
            _ => {}
        }
        false
    }

    fn open(&mut self, question: Question) {
        self.stale.retain(|stale| *stale != question);
        if !self.open.contains(&question) {
            push_bounded(&mut self.open, question);
        }
    }

    pub(super) fn watches_player(&self, id: u16) -> bool {
        match id {
            BlockActorData::ID
            | ContainerClose::ID
            | ItemStackRequest::ID
            | ModalFormResponse::ID
            | PartyDestinationCookieResponse::ID
            | ServerboundDataDrivenScreenClosed::ID
            | ShowCredits::ID
            | VirtualContainerClose::ID => true,
            NetworkStackLatency::ID | PlayerAction::ID => self.moves > 0,
            _ => false,
        }
    }

    pub(super) fn is_of_the_old_world(&self, id: u16) -> bool {
        self.is_behind && !OF_ANY_WORLD.contains(&id)
    }

    pub(super) fn judge(&mut self, packet: &Packet) -> Fate {
        let question = match packet {
            Packet::ModalFormResponse(it) => {
                let form = take(&mut self.forms, |(id, _)| *id == it.id);
                return form.map_or(Fate::Drop, |(_, id)| Fate::Change(it.clone().with_id(id).into()));
            }
            Packet::NetworkStackLatency(it) if self.move_of(it.timestamp).is_some() => {
                self.is_behind &= self.move_of(it.timestamp) != Some(self.moves);
                return Fate::Drop;
            }
            Packet::PlayerAction(it) if it.kind == ActionKind::ChangeDimensionAck && self.has_travelled => {
                return Fate::Drop;
            }
            Packet::ItemStackRequest(it) => {
                let ids = it.requests.iter().map(|request| request.id);
                if self.is_behind {
                    return Fate::Answer(refusal(ids));
                }
                ids.for_each(|id| push_bounded(&mut self.requests, id));
                None
            }
            Packet::ContainerClose(it) => Some(Question::Container(it.container)),
            Packet::VirtualContainerClose(it) => Some(Question::VirtualContainer(it.session)),
            Packet::ServerboundDataDrivenScreenClosed(it) => Some(Question::Screen(it.form_id)),
            Packet::BlockActorData(it) => Some(Question::Sign(it.position)),
            Packet::ShowCredits(_) => Some(Question::Credits),
            Packet::PartyDestinationCookieResponse(it) => Some(Question::Cookie(it.cookie.to_string())),
            _ => None,
        };
        let is_it = |other: &Question| Some(other) == question.as_ref();
        if take(&mut self.stale, is_it).is_some() {
            return acknowledgement(packet).map_or(Fate::Drop, Fate::Answer);
        }
        if self.is_of_the_old_world(packet.id()) {
            return Fate::Drop;
        }
        take(&mut self.open, is_it);
        Fate::Pass
    }

    /// The move whose `NetworkStackLatency` this answers.
    fn move_of(&self, timestamp: u64) -> Option<u64> {
        let stamps = STAMP_FACTORS.into_iter().filter(|factor| timestamp.is_multiple_of(*factor));
        let mut numbers = stamps.filter_map(|factor| (timestamp / factor).checked_sub(FIRST_STAMP));
        numbers.find(|number| (1..=self.moves).contains(number))
    }

    /// Closes all that is open.
    pub(super) fn withdraw(&mut self, own: Ids) -> Vec<Packet> {
        let mut packets = Vec::new();
        packets.extend((!self.forms.is_empty()).then(|| ClientboundCloseForm::default().into()));
        packets.extend((!self.requests.is_empty()).then(|| refusal(self.requests.drain(..))));
        let close_dialogue = NpcDialogue::default().with_action(NpcDialogueAction::Close);
        packets.extend(self.dialogue.take().map(|npc| close_dialogue.with_npc(npc).into()));
        self.forms.clear();
        for question in mem::take(&mut self.open) {
            packets.extend(self.closing(&question, own));
            push_bounded(&mut self.stale, question);
        }
        packets
    }

    /// Gives the packet by whose answer the client says that it has seen all before it.
    pub(super) fn await_arrival(&mut self) -> Packet {
        self.moves += 1;
        (self.is_behind, self.has_travelled) = (true, true);
        NetworkStackLatency::default().with_timestamp(FIRST_STAMP + self.moves).with_from_server(true).into()
    }

    fn closing(&self, question: &Question, own: Ids) -> Option<Packet> {
        Some(match *question {
            // No packet closes the player's own inventory. WaterdogPE has found that falling asleep does.
            Question::Container(_) if self.kind == ContainerKind::Inventory => {
                let asleep = ActorData::new().with_flag(ActorFlag::Sleeping, true);
                SetActorData::default().with_actor(own.runtime).with_data(asleep).into()
            }
            Question::Container(container) => ContainerClose::default()
                .with_container(container)
                .with_kind(self.kind)
                .with_by_server(true)
                .into(),
            Question::VirtualContainer(session) => VirtualContainerClose::default()
                .with_session(session)
                .with_cause(CloseCause::ServerRequested)
                .into(),
            Question::Screen(id) => ClientboundDataDrivenUICloseScreen::default().with_form_id(id).into(),
            Question::Sign(_) | Question::Credits | Question::Cookie(_) => return None,
        })
    }

    pub(super) fn settle(&mut self) {
        self.is_behind = false;
    }
}

/// A client that has closed a container opens no other until it is told that the server knows.
fn acknowledgement(packet: &Packet) -> Option<Packet> {
    match packet {
        Packet::ContainerClose(it) if !it.by_server => Some(packet.clone()),
        Packet::VirtualContainerClose(it) => Some(it.clone().with_step(CloseStep::Confirmed).into()),
        _ => None,
    }
}

/// The client takes back what it has shown of these requests.
fn refusal(requests: impl Iterator<Item = i32>) -> Packet {
    let refuse = |id| StackResponse::default().with_request_id(id).with_result(StackResult::Error);
    ItemStackResponse::from_iter(requests.map(refuse)).into()
}

fn push_bounded<T>(list: &mut VecDeque<T>, item: T) {
    if list.len() == MAX_OPEN {
        list.pop_front();
    }
    list.push_back(item);
}

fn take<T>(list: &mut VecDeque<T>, is_it: impl Fn(&T) -> bool) -> Option<T> {
    list.remove(list.iter().position(is_it)?)
}
