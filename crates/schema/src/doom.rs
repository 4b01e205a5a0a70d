//! The saved types of `units`, `wad` and `defs`.

use smelt_defs::{MapId, Mbf21Flags, StateId, ThingFlags, ThingType, Weapon, WeaponId};
use smelt_units::{
    Angle, BoundingBox, Fixed, FlatId, IdVec, LineId, Point, SectorId, SideId, SubsectorId, TextureId,
};
use smelt_wad::LumpName;

use crate::{Error, Reader, Saved, Writer, choice, converted, newtype, record};

newtype!(Fixed, Angle, LineId, SideId, SectorId, SubsectorId, TextureId, FlatId);
converted!(Point as (Fixed, Fixed), |point| (point.x, point.y), |(x, y)| Ok(Point::new(x, y)));
converted!(LumpName as Vec<u8>, |name| name.as_bytes().into(), |bytes| Ok(LumpName::from_bytes(&bytes)));
record!(BoundingBox { "left": left, "right": right, "bottom": bottom, "top": top });
record!(MapId { "episode": episode, "map": map });

// DeHackEd fixes these numbers and bits.
newtype!(StateId, ThingType, WeaponId);
converted!(ThingFlags as u32, ThingFlags::bits, |bits| Ok(ThingFlags::from_bits_retain(bits)));
converted!(Mbf21Flags as u32, Mbf21Flags::bits, |bits| Ok(Mbf21Flags::from_bits_retain(bits)));

choice!(Weapon {
    "fist": Fist,
    "pistol": Pistol,
    "shotgun": Shotgun,
    "chaingun": Chaingun,
    "rocket_launcher": RocketLauncher,
    "plasma_rifle": PlasmaRifle,
    "bfg": Bfg,
    "chainsaw": Chainsaw,
    "super_shotgun": SuperShotgun,
});

impl<I, T: Saved> Saved for IdVec<I, T> {
    fn absent() -> Self {
        Self::default()
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }

    fn write(&self, writer: &mut Writer) {
        T::write_list(self, writer);
    }

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        T::read_list(reader).map(Self::from)
    }
}
