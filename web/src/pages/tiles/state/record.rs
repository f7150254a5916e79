//! The work on a puzzle as it is stored: lines of a word and numbers. `docs/tiles.md` has the format.

use std::fmt::Write;

use sokoscope_core::tiles::Board;
use sokoscope_worker::jobs::tiles::{Choice, Errand, Painting, Search, Tiles};

use super::{Run, State};

fn put(text: &mut String, word: &str, numbers: &[u64], tiles: &[u8]) {
    text.push_str(word);
    for number in numbers
        .iter()
        .copied()
        .chain(tiles.iter().map(|&it| it.into()))
    {
        _ = write!(text, " {number}");
    }
    text.push('\n');
}

fn tiles(numbers: &[u64]) -> Vec<u8> {
    numbers.iter().map(|&it| it as u8).collect()
}

impl State {
    /// What tells this puzzle from all others.
    pub fn name(&self) -> String {
        format!("{} {} to {}", self.size(), self.start(), self.goal())
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        [&self.solving, &self.comparing, &self.contest]
            .into_iter()
            .flatten()
    }

    /// The text to keep, which is empty if nothing has been done.
    pub fn record(&self) -> String {
        let mut text = String::new();
        if !self.line.moves.is_empty() || self.runs().next().is_some() {
            let place = [self.line.made, self.origin, self.choice.is_strong.into()];
            put(
                &mut text,
                "line",
                &place.map(|it| it as u64),
                &self.line.moves,
            );
        }
        for Run { job, searches, .. } in self.runs() {
            let word = match job.errand {
                Errand::Play => "solve".into(),
                Errand::Compare(_) => "compare".into(),
                Errand::Contest(painting, _) => format!("groups={painting}"),
            };
            put(
                &mut text,
                &word,
                &[job.choice.is_strong.into()],
                job.board.tiles(),
            );
            for it in searches {
                let [bytes, typical, bound, width] =
                    [it.bytes, it.typical, it.bound, it.width].map(|it| it as u64);
                let row = [
                    it.is_over.into(),
                    bytes,
                    typical,
                    bound,
                    width,
                    it.expanded,
                    it.generated,
                    it.microseconds,
                ];
                put(&mut text, "row", &row, &[]);
                for &(bound, nodes) in &it.rounds {
                    put(&mut text, "round", &[bound as u64, nodes], &[]);
                }
                if let Some(solution) = &it.solution {
                    put(&mut text, "moves", &[], solution);
                }
            }
        }
        text
    }

    /// This fresh state with the work of a [`record`](Self::record), if that is sound.
    pub fn resumed(&self, record: &str) -> Option<Self> {
        let (mut state, mut errand) = (self.clone(), Errand::Play);
        for line in record.split_terminator('\n') {
            let mut words = line.split(' ');
            let word = words.next()?;
            let numbers: Vec<u64> = words.map(|it| it.parse().ok()).collect::<Option<_>>()?;
            match (word, &numbers[..]) {
                ("line", &[made, origin, is_strong, ref moves @ ..]) => {
                    state.line.branch(0, &tiles(moves));
                    state.line.seek(made as usize);
                    (state.origin, state.choice.is_strong) = (origin as usize, is_strong == 1);
                }
                (
                    "row",
                    &[
                        is_over,
                        bytes,
                        typical,
                        bound,
                        width,
                        expanded,
                        generated,
                        microseconds,
                    ],
                ) => {
                    state.run(errand).as_mut()?.searches.push(Search {
                        is_over: is_over == 1,
                        bytes: bytes as usize,
                        typical: typical as usize,
                        bound: bound as usize,
                        width: width as usize,
                        expanded,
                        generated,
                        microseconds,
                        ..Search::default()
                    });
                }
                ("round", &[bound, nodes]) => {
                    let run = state.run(errand).as_mut()?;
                    run.searches
                        .last_mut()?
                        .rounds
                        .push((bound as usize, nodes));
                }
                ("moves", moves) => {
                    let run = state.run(errand).as_mut()?;
                    run.job
                        .board
                        .after(&tiles(moves))
                        .filter(|end| *end == self.goal())?;
                    run.searches.last_mut()?.solution = Some(tiles(moves));
                }
                (_, &[is_strong, ref board @ ..]) => {
                    errand = match word {
                        "solve" => Errand::Play,
                        "compare" => Errand::Compare(0),
                        _ => Errand::Contest(
                            Painting::parse(word.strip_prefix("groups=")?, self.size())?,
                            0,
                        ),
                    };
                    let board = Board::new(self.size(), &tiles(board)).ok()?;
                    let choice = Choice {
                        is_strong: is_strong == 1,
                        ..self.choice
                    };
                    *state.run(errand) = Some(Run::new(
                        Tiles {
                            board,
                            choice,
                            errand,
                        },
                        false,
                    ));
                }
                _ => return None,
            }
        }
        let origin = state.line.boards.get(state.origin)?;
        (state.solving.iter().all(|run| run.job.board == *origin)).then_some(state)
    }
}
