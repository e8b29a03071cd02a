//! The argument behind subsets and fish. Nine pigeons each need a hole of their own. If some of
//! them can use only as many holes as they are pigeons, no other pigeon can have those holes.
//!
//! | Technique     | Pigeons                 | Holes                 |
//! |---------------|-------------------------|-----------------------|
//! | naked subset  | the cells of a unit     | digits                |
//! | hidden subset | digits                  | the cells of a unit   |
//! | fish          | rows, for a given digit | columns               |

use crate::{bits::ones, digits::Digits};

/// For each pigeon, the holes that it can use as a mask; 0 if it is already settled.
pub(super) type Options = [u16; 9];

/// As many pigeons as holes, as masks.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    pub(super) pigeons: u16,
    pub(super) holes: u16,
}

/// A group of `size` pigeons that takes a hole away from some other pigeon.
pub(super) fn find(options: &Options, size: usize) -> Option<Group> {
    let (mut pool, mut unsettled) = (0, 0);
    for (pigeon, &holes) in options.iter().enumerate() {
        pool |= u16::from((2..=size).contains(&count(holes))) << pigeon;
        unsettled += usize::from(holes != 0);
    }
    let has_a_chance = unsettled > size && count(pool) >= size;
    has_a_chance.then(|| grow(options, size, Group::default(), pool)).flatten()
}

/// Tries every way to complete `group` with pigeons from `pool`.
fn grow(options: &Options, size: usize, group: Group, mut pool: u16) -> Option<Group> {
    let missing = size - count(group.pigeons);
    if missing == 0 {
        let mut others = members(group.pigeons ^ 0x1ff);
        let evicts = others.any(|pigeon| options[pigeon] & group.holes != 0);
        return (count(group.holes) == size && evicts).then_some(group);
    }
    while count(pool) >= missing {
        let pigeon = pool.trailing_zeros() as usize;
        pool &= pool - 1;
        let (pigeons, holes) = (group.pigeons | (1 << pigeon), group.holes | options[pigeon]);
        if count(holes) <= size
            && let Some(found) = grow(options, size, Group { pigeons, holes }, pool)
        {
            return Some(found);
        }
    }
    None
}

/// The same options from the other side: for each hole, the pigeons that can use it.
pub(super) fn transposed(options: &Options) -> Options {
    let mut users = [0; 9];
    for (pigeon, holes) in options.iter().enumerate() {
        for (hole, user) in users.iter_mut().enumerate() {
            *user |= (holes >> hole & 1) << pigeon;
        }
    }
    users
}

pub(super) fn members(mask: u16) -> impl Iterator<Item = usize> {
    ones(mask.into())
}

fn count(mask: u16) -> usize {
    Digits::from_bits(mask).len()
}
