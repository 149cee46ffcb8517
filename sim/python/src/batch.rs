//! Many environments, stepped off the interpreter's lock.

use std::sync::Arc;

use numpy::{Element, PyArray1, PyArray3, PyReadonlyArray1};
use pacarena_sim::environment::{self, AgentStatus};
use pyo3::exceptions::PyIndexError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Observations, picture_array, value_error};
use crate::task::Task;

type Column<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(module = "pacarena._native")]
pub struct Batch {
    batch: environment::Batch,
    all_bytes: usize,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(task: &Task, count: usize, threads: Option<usize>) -> PyResult<Self> {
        let batch = environment::Batch::new(Arc::clone(&task.0), count, threads);
        Ok(Batch {
            batch: batch.map_err(value_error)?,
            all_bytes: count * task.0.observation_bytes(),
        })
    }

    fn reset(
        &mut self,
        py: Python<'_>,
        seeds: Vec<Option<u64>>,
        mut out: Observations<'_>,
    ) -> PyResult<()> {
        let out = out.bytes(self.all_bytes)?;
        py.detach(|| self.batch.reset(&seeds, out))
            .map_err(value_error)
    }

    /// Returns the rewards, the terminations and the truncations.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        mut out: Observations<'py>,
    ) -> PyResult<(Column<'py, f64>, Column<'py, bool>, Column<'py, bool>)> {
        let (actions, out) = (actions.as_slice()?, out.bytes(self.all_bytes)?);
        py.detach(|| self.batch.step(actions, out))
            .map_err(value_error)?;
        Ok((
            self.column(py, |status| status.reward.into()),
            self.column(py, |status| status.terminated),
            self.column(py, |status| status.truncated),
        ))
    }

    fn observe(&mut self, py: Python<'_>, mut out: Observations<'_>) -> PyResult<()> {
        let out = out.bytes(self.all_bytes)?;
        py.detach(|| self.batch.observe(out)).map_err(value_error)
    }

    fn infos<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let infos = PyDict::new(py);
        infos.set_item(
            intern!(py, "score"),
            self.column(py, |status| i64::from(status.score)),
        )?;
        infos.set_item(
            intern!(py, "lives"),
            self.column(py, |status| i64::from(status.lives)),
        )?;
        infos.set_item(
            intern!(py, "level"),
            self.column(py, |status| i64::from(status.level)),
        )?;
        infos.set_item(intern!(py, "won"), self.column(py, |status| status.won))?;
        Ok(infos)
    }

    fn render<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyArray3<u8>>>> {
        self.batch
            .environments()
            .map(|environment| picture_array(py, environment.render()))
            .collect()
    }

    fn replay(&self, index: usize) -> PyResult<Vec<u8>> {
        let environment = self.batch.environments().nth(index);
        let environment =
            environment.ok_or(PyIndexError::new_err("there is no such environment"))?;
        environment.replay().map_err(value_error)
    }

    #[getter]
    fn ticks_played(&self) -> u64 {
        self.batch.ticks_played()
    }

    fn restore(&mut self, saved: &Batch) -> PyResult<()> {
        self.batch.restore(&saved.batch).map_err(value_error)
    }

    fn __deepcopy__(&self, _memo: Py<PyAny>) -> Self {
        Batch {
            batch: self.batch.clone(),
            ..*self
        }
    }
}

impl Batch {
    fn column<'py, T: Element>(
        &self,
        py: Python<'py>,
        field: impl Fn(&AgentStatus) -> T,
    ) -> Column<'py, T> {
        PyArray1::from_vec(py, self.batch.statuses().iter().map(field).collect())
    }
}
