//! Spawning and respawning players.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use smelt_defs::{ThingFlags, ThingType};
use smelt_units::{Angle, FINE_ANGLES, Fixed, Point, arctangent, fine_sine, fine_tangent};

use super::{EYE_HEIGHT, Keys, Life, MAX_PLAYERS, PlayerId};
use crate::{
    Fault, ThingId, WeaponSprite, World,
    random::RandomClass,
    thing::{SpawnHeight, SpawnPoint},
};

const DOOM_DEATHMATCH_STARTS: usize = 10;
const DEATHMATCH_ATTEMPTS: usize = 20;
/// The most player corpses that stay on the map. The oldest is removed first.
const MAX_CORPSES: usize = 32;
/// The fog appears this many units in front of a player who respawns.
const FOG_DISTANCE: i32 = 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Starts {
    pub(crate) players: [Option<SpawnPoint>; MAX_PLAYERS],
    pub(super) deathmatch: Vec<SpawnPoint>,
    pub(crate) corpses: VecDeque<ThingId>,
}

impl World {
    /// Records a player start, and spawns a body there. If a player has several starts, the last body is the
    /// real one and the others are voodoo dolls.
    pub(crate) fn add_player_start(&mut self, player: PlayerId, spot: SpawnPoint) {
        self.starts.players[player] = Some(spot);
        if self.players[player].in_game && !self.rules().multiplayer.is_deathmatch() {
            self.spawn_player(player, spot);
        }
    }

    pub(crate) fn add_deathmatch_start(&mut self, spot: SpawnPoint) {
        if !self.compat.ten_deathmatch_starts || self.starts.deathmatch.len() < DOOM_DEATHMATCH_STARTS {
            self.starts.deathmatch.push(spot);
        }
    }

    /// Spawns the deathmatch players once the map's things are placed, and checks that every other player had
    /// a start.
    pub(crate) fn spawn_remaining_players(&mut self) -> Result<(), Fault> {
        for player in self.player_ids() {
            if self.rules().multiplayer.is_deathmatch() {
                self.spawn_for_deathmatch(player).ok_or(Fault::NoDeathmatchStart)?;
            } else if self.players[player].body == ThingId::NOBODY {
                return Err(Fault::NoPlayerStart(player));
            }
        }
        Ok(())
    }

    /// In co-op and deathmatch, respawns each dead player who has pressed use. Call it before each tic, even
    /// a paused one. In a single-player game the level is loaded again instead.
    #[doc(alias = "G_DoReborn")]
    pub fn respawn_players(&mut self, game_tic: u32) {
        self.game_tic = game_tic;
        for player in self.player_ids() {
            if self.players[player].life != Life::Reborn || !self.rules().multiplayer.is_on() {
                continue;
            }
            self.things[self.players[player].body].player = None;
            if self.rules().multiplayer.is_deathmatch() {
                self.spawn_for_deathmatch(player);
                continue;
            }
            let starts = self.starts.players;
            let free = [starts[player]]
                .into_iter()
                .chain(starts)
                .flatten()
                .find(|&spot| self.check_spot(player, spot));
            if let Some(spot) = free.or(starts[player]) {
                self.spawn_player(player, spot);
            }
        }
    }

    #[doc(alias = "G_DeathMatchSpawnPlayer")]
    fn spawn_for_deathmatch(&mut self, player: PlayerId) -> Option<()> {
        let fallback = self.starts.players[player].or(self.starts.deathmatch.first().copied());
        let count = self.starts.deathmatch.len();
        let free = (0..DEATHMATCH_ATTEMPTS).find_map(|_| {
            let pick = (self.next_random(RandomClass::DeathmatchStart) as usize).checked_rem(count)?;
            Some(self.starts.deathmatch[pick]).filter(|&spot| self.check_spot(player, spot))
        });
        self.spawn_player(player, free.or(fallback)?);
        Some(())
    }

    /// Returns whether a start is free. If it is, the player's old body joins the queue of corpses, and
    /// teleport fog appears.
    #[doc(alias = "G_CheckSpot")]
    fn check_spot(&mut self, player: PlayerId, spot: SpawnPoint) -> bool {
        let (corpse, position) = (self.players[player].body, spot.position());
        if corpse == ThingId::NOBODY {
            return self
                .player_ids()
                .take_while(|&other| other != player)
                .all(|other| self.body(other).position != position);
        }
        self.set_flags(corpse, ThingFlags::SOLID, true);
        let fits = self.check_position(corpse, position);
        self.set_flags(corpse, ThingFlags::SOLID, false);
        if !fits {
            return false;
        }

        self.starts.corpses.push_back(corpse);
        if self.starts.corpses.len() > MAX_CORPSES
            && let Some(oldest) = self.starts.corpses.pop_front()
        {
            self.remove(oldest);
        }
        let floor = self.sectors[self.level.sector_at(position)].floor_height;
        self.spawn_fog(position + self.fog_direction(spot.facing()).map(|along| along * FOG_DISTANCE), floor);
        true
    }

    /// The direction from a start to its fog. For angles of 180 degrees or more, the original's index into
    /// the sine table is negative, so it reads what lies before the table. That is the tangents in Doom, and
    /// the arctangents and zeros in dsda-doom 0.25.6.
    fn fog_direction(&self, facing: Angle) -> Point {
        const QUARTER: usize = FINE_ANGLES / 4;
        /// The arctangent table starts this many entries before the sine table, counting its padding.
        const ARCTANGENTS: usize = 2056;
        if facing < Angle::DEG_180 {
            return Point::new(facing.cos(), facing.sin());
        }
        let before_sines = |step: usize| match step.checked_sub(2 * QUARTER) {
            Some(step) => fine_sine(step),
            None if self.compat.spawn_fog_reads_tangents => fine_tangent(step),
            None => Fixed(arctangent((step + ARCTANGENTS).saturating_sub(2 * QUARTER)).signed()),
        };
        let step = facing.fine() - 2 * QUARTER;
        Point::new(before_sines(step + QUARTER), before_sines(step))
    }

    #[doc(alias = "P_SpawnPlayer")]
    fn spawn_player(&mut self, id: PlayerId, spot: SpawnPoint) {
        if self.players[id].life == Life::Reborn {
            self.players[id].reset_for_respawn(&self.level.defs);
        }
        let body_id = self.spawn(ThingType::PLAYER, spot.position(), SpawnHeight::Floor);
        let (player, body) = (&mut self.players[id], &mut self.things[body_id]);
        body.flags |= ThingFlags::from_translation(id.index() as u32);
        body.angle = spot.facing();
        body.player = Some(id);
        body.health = player.health;

        player.body = body_id;
        player.life = Life::Alive;
        player.refiring = false;
        player.damage_count = 0;
        player.bonus_count = 0;
        player.extra_light = 0;
        player.fixed_colormap = None;
        player.eye_height = EYE_HEIGHT;
        player.bob_momentum = Point::ZERO;
        player.flash = WeaponSprite::default();
        if self.level.rules.multiplayer.is_deathmatch() {
            player.keys = Keys::ALL;
        }
        self.raise_weapon(id);
        self.reset_view(id);
    }

    /// Moves the view to the body at once, so that no frame is interpolated from the old position.
    pub(super) fn reset_view(&mut self, id: PlayerId) {
        let player = &mut self.players[id];
        let body = &self.things[player.body];
        player.view_z = body.z + player.eye_height;
        player.previous_view_z = player.view_z;
        player.previous_angle = body.angle;
        player.previous_weapon_offset = player.weapon.offset;
        player.bob.view = Fixed::ZERO;
        player.previous_bob = player.bob;
    }
}
