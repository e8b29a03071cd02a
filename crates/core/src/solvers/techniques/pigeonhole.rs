//! The argument behind subsets and fish. Pigeons each need a hole of their own. If some of
//! them can use only as many holes as they are pigeons, no other pigeon can have those holes.
//!
//! | Technique     | Pigeons                 | Holes                 |
//! |---------------|-------------------------|-----------------------|
//! | naked subset  | the cells of a house    | digits                |
//! | hidden subset | digits                  | the cells of a house  |
//! | fish          | rows, for a given digit | columns               |

use crate::mask::Mask;

/// As many pigeons as holes, as masks.
#[derive(Clone, Copy, Default)]
pub(in crate::solvers) struct Group<M> {
    pub(in crate::solvers) pigeons: M,
    pub(in crate::solvers) holes: M,
}

/// The group to look for.
#[derive(Clone, Copy)]
pub(in crate::solvers) struct Wanted {
    pub(in crate::solvers) size: usize,
    /// Whether the easier techniques have ruled out every smaller group, also with the pigeons and
    /// the holes swapped.
    pub(in crate::solvers) is_smallest: bool,
}

/// A group that takes a hole away from some other pigeon. `options` has the holes that each pigeon
/// can use, with none for a pigeon that is already settled.
#[inline]
pub(super) fn find<M: Mask>(options: &[M], wanted: Wanted) -> Option<Group<M>> {
    find_map(options, wanted, Some)
}

/// Shows each such group to `visit`, until that returns something.
#[inline]
pub(in crate::solvers) fn find_map<M: Mask, T>(
    options: &[M],
    Wanted { size, is_smallest }: Wanted,
    mut visit: impl FnMut(Group<M>) -> Option<T>,
) -> Option<T> {
    // With pigeons and holes swapped, what a group leaves over is a group too, and it cannot be smaller.
    let fewest_others = if is_smallest { size } else { 1 };
    if options.iter().filter(|holes| !holes.is_empty()).count() < size + fewest_others {
        return None;
    }
    let pool = pigeons_where(options, |holes| (2..=size).contains(&holes.len()));
    (pool.len() >= size).then(|| grow(options, size, Group::default(), pool, &mut visit)).flatten()
}

/// Tries every way to complete `group` with pigeons from `pool`, each of which would fit in.
fn grow<M: Mask, T>(
    options: &[M],
    size: usize,
    group: Group<M>,
    mut pool: M,
    visit: &mut impl FnMut(Group<M>) -> Option<T>,
) -> Option<T> {
    let missing = size - group.pigeons.len();
    while pool.len() >= missing {
        let pigeon = pool.into().trailing_zeros() as usize;
        let only = M::from(true) << pigeon;
        pool ^= only;
        let group = Group { pigeons: group.pigeons | only, holes: group.holes | options[pigeon] };
        if missing == 1 {
            let users = pigeons_where(options, |holes| !(holes & group.holes).is_empty());
            if group.holes.len() == size
                && users != group.pigeons
                && let found @ Some(_) = visit(group)
            {
                return found;
            }
            continue;
        }
        let fitting = pool & pigeons_where(options, |holes| (holes | group.holes).len() <= size);
        if fitting.len() >= missing - 1
            && let found @ Some(_) = grow(options, size, group, fitting, visit)
        {
            return found;
        }
    }
    None
}

/// The pigeons whose holes pass a test. It has no branch, which would often be mispredicted.
#[inline(always)]
fn pigeons_where<M: Mask>(options: &[M], test: impl Fn(M) -> bool) -> M {
    let options = &options[..M::SIDE.unwrap_or(options.len())];
    options.iter().rev().fold(M::default(), |set, &holes| set << 1 | M::from(test(holes)))
}
