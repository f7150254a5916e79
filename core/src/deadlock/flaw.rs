//! The classic mistakes, which a test can switch on to show that it would notice them. Outside
//! tests they are constants, and cost nothing.

/// A soundness condition left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    CornerIgnoresGoal,
    DeadSquaresIgnoreAGoal,
    FreezeTrustsMovableBoxes,
    FreezeNeedsOneDeadSide,
    DiagonalIgnoresPlayer,
    DiagonalIgnoresGoal,
    DiagonalNeedsNoCaps,
    MatchingIsGreedy,
    CorralTakesCapAsProof,
    CorralMustFillItsGoals,
    DeadSetIgnoresPlayer,
    PatternIgnoresGoals,
    PatternIgnoresPlayer,
}

#[cfg(test)]
std::thread_local! {
    pub(super) static SWITCHED_ON: core::cell::Cell<Option<Flaw>> = const { core::cell::Cell::new(None) };
}

impl Flaw {
    #[cfg(test)]
    pub(super) fn is_on(self) -> bool {
        SWITCHED_ON.get() == Some(self)
    }

    #[cfg(not(test))]
    #[inline(always)]
    pub(super) const fn is_on(self) -> bool {
        false
    }
}
