//! The Lab's tools, and their addresses.

/// The first two are the two halves of the Compare tab.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Compare,
    Detectors,
    Microscope,
    Heat,
    Estimates,
    Rules,
}

/// Each tool's path, tab and purpose.
const TOOLS: [(Tool, &str, &str, &str); 6] = [
    (
        Tool::Compare,
        "",
        "Compare",
        "Solve a level with two settings, and see how much work the second saves.",
    ),
    (
        Tool::Detectors,
        "ladder",
        "Compare",
        "Start with no deadlock detector, add them one by one, and see what each saves.",
    ),
    (
        Tool::Microscope,
        "microscope",
        "Microscope",
        "Step through a search, one position at a time.",
    ),
    (
        Tool::Heat,
        "heat",
        "Heat map",
        "See where on the board a search throws pushes away as dead.",
    ),
    (
        Tool::Estimates,
        "estimates",
        "Estimates",
        "Hold each heuristic’s guess against the moves that are really left.",
    ),
    (
        Tool::Rules,
        "rules",
        "Rules",
        "Draw a deadlock rule, have it proved or refuted, and measure what it saves.",
    ),
];

impl Tool {
    pub const TABS: [Self; 5] = [
        Self::Compare,
        Self::Microscope,
        Self::Heat,
        Self::Estimates,
        Self::Rules,
    ];

    pub fn at(path: &str) -> Self {
        let found = TOOLS.iter().find(|tool| tool.1 == path);
        found.map_or(Self::Compare, |tool| tool.0)
    }

    pub const fn path(self) -> &'static str {
        TOOLS[self as usize].1
    }

    pub const fn tab(self) -> &'static str {
        TOOLS[self as usize].2
    }

    pub const fn purpose(self) -> &'static str {
        TOOLS[self as usize].3
    }

    pub const fn compares(self) -> bool {
        matches!(self, Self::Compare | Self::Detectors)
    }
}
