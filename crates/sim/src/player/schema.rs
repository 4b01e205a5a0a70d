//! Players as a save holds them. The names in quotes are the file format, and never change.

use smelt_schema::{choice, newtype, record};

use super::{AddedArms, Bob, Cheats, Keys, Life, Player, PlayerId, Starts, WeaponSprite};
use crate::{Buttons, TicCommand};

// Keys, powers, weapons and ammunition are in the order of Doom's own numbers for them.
record!(Player {
    "in_game": in_game,
    "life": life,
    "body": body,
    "command": command,
    "health": health,
    "armor": armor,
    "armor_class": armor_class,
    "powers": powers,
    "keys": keys,
    "backpack": backpack,
    "ready_weapon": ready_weapon,
    "pending_weapon": pending_weapon,
    "weapons": weapons,
    "ammo": ammo,
    "max_ammo": max_ammo,
    "attack_down": attack_down,
    "use_down": use_down,
    "refire": refiring,
    "cheats": cheats,
    "kills": kills,
    "extra_kills": extra_kills,
    "items": items,
    "secrets": secrets,
    "frags": frags,
    "damage_count": damage_count,
    "bonus_count": bonus_count,
    "attacker": attacker,
    "extra_light": extra_light,
    "fixed_colormap": fixed_colormap,
    "view_z": view_z,
    "previous_view_z": previous_view_z,
    "previous_angle": previous_angle,
    "weapon": weapon,
    "flash": flash,
    "previous_weapon_offset": previous_weapon_offset,
    "view_height": eye_height,
    "view_height_speed": eye_speed,
    "bob": bob_size,
    "bob_momentum": bob_momentum,
    "bob_parts": bob,
    "previous_bob_parts": previous_bob,
    "keeps_weapon": keeps_weapon,
    "added_arms": added,
});
record!(AddedArms { "ready": ready, "pending": pending, "owned": owned, "ammo": ammo, "max_ammo": max_ammo });

choice!(PlayerId { "green": Green, "indigo": Indigo, "brown": Brown, "red": Red });
choice!(Life { "alive": Alive, "dead": Dead, "reborn": Reborn });
record!(TicCommand { "forward": forward, "side": side, "turn": turn, "buttons": buttons });
record!(Bob { "view": view, "weapon": weapon, "firing": is_firing });
record!(Cheats { "god": god, "no_clip": no_clip, "no_target": no_target });
record!(WeaponSprite { "state": state, "offset": offset, "tics": tics });
record!(Starts { "players": players, "deathmatch": deathmatch, "corpses": corpses });
newtype!(Buttons, Keys);
