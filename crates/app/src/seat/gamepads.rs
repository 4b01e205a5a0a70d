//! Which gamepad is in whose hands.

use smelt_sim::MAX_PLAYERS;

use super::Sticks;

/// A front end's number for a gamepad, which lasts while that is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GamepadId(pub usize);

/// A connected gamepad, as it is held now.
#[derive(Clone, Copy, Debug)]
pub struct Gamepad {
    id: GamepadId,
    sticks: Sticks,
}

impl Gamepad {
    /// Each axis is from -1 to 1 with right and forward positive, and with no dead zone taken off.
    pub fn new(id: GamepadId, left: [f32; 2], right: [f32; 2]) -> Self {
        Self { id, sticks: Sticks { left, right } }
    }

    /// Centres its sticks, as for a window that lacks the focus.
    pub fn let_go(&mut self) {
        self.sticks = Sticks::default();
    }
}

/// The first seat has the keyboard and the mouse, and any gamepad that no other seat has.
#[derive(Default)]
pub(crate) struct Gamepads {
    connected: Vec<Gamepad>,
    /// By seat. One that is not in use keeps its gamepad for the next game, until another takes that.
    held: [Option<GamepadId>; MAX_PLAYERS],
    /// How many seats there are besides the first.
    other_seats: usize,
    has_used_keys: bool,
}

impl Gamepads {
    /// Returns the seats whose gamepads have gone.
    pub(crate) fn set_connected(&mut self, connected: &[Gamepad]) -> Vec<usize> {
        self.connected = connected.to_vec();
        let is_gone = |id: &mut GamepadId| connected.iter().all(|pad| pad.id != *id);
        let lost = (0..MAX_PLAYERS).filter(|&seat| self.held[seat].take_if(is_gone).is_some()).collect();
        self.hand_out();
        lost
    }

    /// When the screen is split further, the first seat gives up its gamepad if another would have none.
    pub(crate) fn set_seats(&mut self, seats: usize) {
        let has_grown = std::mem::replace(&mut self.other_seats, seats - 1) < seats - 1;
        self.hand_out();
        if has_grown && self.seats_without().next().is_some() {
            self.held[0] = None;
            self.hand_out();
        }
    }

    pub(crate) fn seats_without(&self) -> impl Iterator<Item = usize> {
        (1..=self.other_seats).filter(|&seat| self.held[seat].is_none())
    }

    pub(crate) fn seat_of(&self, id: GamepadId) -> usize {
        self.holder(id).unwrap_or(0)
    }

    /// Whether someone else than the first seat's player seems to have picked it up.
    pub(crate) fn is_newcomers(&self, id: GamepadId) -> bool {
        self.holder(id).is_none() && (self.has_used_keys || self.held[0].is_some())
    }

    /// Keeps it for the seat that would be added next.
    pub(crate) fn reserve(&mut self, id: GamepadId) {
        self.give(id, self.other_seats + 1);
    }

    /// Someone has played with it.
    pub(crate) fn note_use(&mut self, id: GamepadId) {
        if self.holder(id).is_none() && self.held[0].is_none() {
            self.give(id, 0);
        }
    }

    /// The first seat's player is at the keyboard, so whoever tried a gamepad before was someone else.
    pub(crate) fn note_keys(&mut self) {
        (self.has_used_keys, self.held[0]) = (true, None);
    }

    /// The sticks of a seat, or with `None` of all, as one pair.
    pub(crate) fn sticks(&self, seat: Option<usize>) -> Sticks {
        let pads = self.connected.iter().filter(|pad| seat.is_none_or(|seat| self.seat_of(pad.id) == seat));
        pads.map(|pad| pad.sticks).fold(Sticks::default(), Sticks::furthest)
    }

    fn holder(&self, id: GamepadId) -> Option<usize> {
        self.held[..=self.other_seats].iter().position(|&held| held == Some(id))
    }

    fn give(&mut self, id: GamepadId, seat: usize) {
        self.held = self.held.map(|held| held.filter(|&held| held != id));
        self.held[seat] = Some(id);
    }

    /// If there are more than enough, the one that was connected first is left for the first seat.
    fn hand_out(&mut self) {
        let seats: Vec<_> = self.seats_without().collect();
        let free: Vec<_> =
            self.connected.iter().map(|pad| pad.id).filter(|&id| self.holder(id).is_none()).collect();
        let spare = usize::from(free.len() > seats.len() && self.held[0].is_none());
        seats.into_iter().zip(&free[spare..]).for_each(|(seat, &id)| self.give(id, seat));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn connect(gamepads: &mut Gamepads, ids: &[usize]) -> Vec<usize> {
        let pads: Vec<_> = ids.iter().map(|&id| Gamepad::new(GamepadId(id), [0.0; 2], [0.0; 2])).collect();
        gamepads.set_connected(&pads);
        ids.iter().map(|&id| gamepads.seat_of(GamepadId(id))).collect()
    }

    #[test]
    fn the_other_seats_are_served_before_the_one_with_the_keyboard() {
        for (seats, ids, expected) in [(2, &[7][..], &[1][..]), (2, &[7, 8], &[0, 1]), (4, &[7, 8], &[1, 2])]
        {
            let mut gamepads = Gamepads::default();
            connect(&mut gamepads, ids);
            gamepads.note_use(GamepadId(7));
            gamepads.set_seats(seats);
            let mut seated = connect(&mut gamepads, ids);
            seated.sort();
            assert_eq!(seated, expected);
        }
    }

    #[test]
    fn a_gamepad_that_comes_back_finds_its_seat_and_nobody_else_moves() {
        let mut gamepads = Gamepads::default();
        gamepads.set_seats(3);
        assert_eq!(connect(&mut gamepads, &[1, 2, 3]), [0, 1, 2]);
        gamepads.note_use(GamepadId(1));
        assert_eq!(connect(&mut gamepads, &[1, 3]), [0, 2]);
        assert_eq!(gamepads.seats_without().collect::<Vec<_>>(), [1]);
        assert_eq!(connect(&mut gamepads, &[1, 3, 9]), [0, 2, 1]);
        gamepads.set_seats(1);
        gamepads.set_seats(3);
        assert_eq!(connect(&mut gamepads, &[1, 3, 9]), [0, 2, 1]);
    }
}
