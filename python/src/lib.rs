//! The extension module of the Python package. Options come in and answers go out as JSON text,
//! which `sokoscope/__init__.py` makes from keywords and turns into dictionaries.

#![cfg(feature = "extension")]

mod batch;

#[pyo3::pymodule]
mod _engine {
    use std::sync::{Arc, LazyLock};

    use pyo3::exceptions::{PyTypeError, PyValueError};
    use pyo3::prelude::*;
    use pyo3::pybacked::PyBackedStr;
    use sokoscope_answers::json::{self, Order, Refusal, Request};
    use sokoscope_core::deadlock::LocalPatterns;

    static PATTERNS: LazyLock<Option<Arc<LocalPatterns>>> = LazyLock::new(|| {
        let table = LocalPatterns::from_bytes(sokoscope_answers::PATTERNS);
        table.ok().map(Arc::new)
    });

    #[pyfunction]
    fn parse(py: Python<'_>, texts: Vec<PyBackedStr>, options: &str) -> PyResult<Vec<String>> {
        py.detach(|| read_all(&texts, |text| json::parse(text, options)))
    }

    /// The answer of the function `name` for each of `texts`.
    #[pyfunction]
    fn call(
        py: Python<'_>,
        name: &str,
        texts: Vec<PyBackedStr>,
        options: &str,
    ) -> PyResult<Vec<String>> {
        // This is done under the GIL, so that no thread can fork while the table is half made.
        let patterns = PATTERNS.clone();
        py.detach(|| {
            let request = Request::new(name, options, patterns).map_err(exception)?;
            let entries = read_all(&texts, |text| request.entry(text))?;
            let start = |index: usize| request.start(&entries[index]);
            crate::batch::answer(entries.len(), request.threads, start, check_signals)
        })
    }

    #[pyfunction]
    fn generate(py: Python<'_>, options: &str) -> PyResult<Vec<String>> {
        py.detach(|| {
            let order = Order::new(options).map_err(exception)?;
            let start = |index| order.start(index);
            crate::batch::answer(order.count, order.threads, start, check_signals)
        })
    }

    fn check_signals() -> PyResult<()> {
        Python::attach(|py| py.check_signals())
    }

    fn exception(cause: Refusal) -> PyErr {
        match cause {
            Refusal::UnknownOption(_) => PyTypeError::new_err(cause.to_string()),
            _ => PyValueError::new_err(cause.to_string()),
        }
    }

    /// A refusal says which text it is about, if there are several.
    fn read_all<T>(
        texts: &[PyBackedStr],
        read: impl Fn(&str) -> Result<T, Refusal>,
    ) -> PyResult<Vec<T>> {
        let read = |(index, text): (usize, &PyBackedStr)| {
            read(text).map_err(|cause| match texts.len() {
                1 => PyValueError::new_err(cause.to_string()),
                _ => PyValueError::new_err(format!("item {index}: {cause}")),
            })
        };
        texts.iter().enumerate().map(read).collect()
    }
}
