//! The request of `solve`.

use core::time::Duration;

use sokoscope_core::format::{Entry, EntryError};
use sokoscope_core::solve::{Course, Options};

use crate::{Job, Record, SLICE};

#[derive(Clone)]
pub struct Solve {
    pub options: Options,
    pub time: Duration,
    /// Whether the answer has an [`itinerary`](Record::itinerary).
    pub trips: bool,
}

impl Solve {
    pub const DEFAULT_TIME: Duration = Duration::from_secs(60);
    pub const DEFAULT_MEGABYTES: usize = 1024;

    pub fn start(&self, entry: &Entry) -> impl Job<Answer = Record> + use<> {
        Solving {
            course: (entry.level()).map(|level| Course::new(&level, &self.options, self.time)),
            entry: entry.clone(),
            trips: self.trips,
        }
    }
}

struct Solving {
    course: Result<Course, EntryError>,
    entry: Entry,
    trips: bool,
}

impl Solving {
    fn record(&self, elapsed: Duration) -> Record {
        match &self.course {
            Ok(course) => Record::new(&self.entry, &course.progress(elapsed)),
            Err(error) => Record::invalid(&self.entry, error),
        }
    }
}

impl Job for Solving {
    type Answer = Record;

    fn step(&mut self, elapsed: Duration) -> bool {
        (self.course.as_mut()).is_ok_and(|course| course.step(SLICE, elapsed))
    }

    fn finish(self, elapsed: Duration) -> Record {
        let mut record = self.record(elapsed);
        if self.trips {
            record.add_itinerary(&self.entry);
        }
        record
    }

    fn progress(&self, elapsed: Duration) -> Option<Record> {
        Some(self.record(elapsed))
    }
}
