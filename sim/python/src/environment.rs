//! One environment, and the reader of an outside bot's messages.

use std::sync::Arc;

use numpy::PyArray3;
use pacarena_sim::environment::{self, AgentStatus};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Observations, picture_array, value_error};
use crate::task::Task;

/// An agent's reward, whether it is terminated or truncated, and its info.
type Transition<'py> = (f64, bool, bool, Bound<'py, PyDict>);

#[pyclass(module = "pacarena._native")]
pub struct Environment(environment::Environment);

#[pymethods]
impl Environment {
    #[new]
    fn new(task: &Task) -> PyResult<Self> {
        let environment = environment::Environment::new(Arc::clone(&task.0), 0);
        Ok(Self(environment.map_err(value_error)?))
    }

    fn reset(&mut self, seed: Option<u64>) -> PyResult<()> {
        self.0.reset(seed).map_err(value_error)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: Vec<Option<i64>>,
    ) -> PyResult<Vec<Transition<'py>>> {
        let statuses = py.detach(|| self.0.step(&actions)).map_err(value_error)?;
        let transition = |status: AgentStatus| {
            Ok((
                status.reward.into(),
                status.terminated,
                status.truncated,
                info(py, status)?,
            ))
        };
        statuses.into_iter().map(transition).collect()
    }

    fn infos<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        self.0
            .agents()
            .map(|agent| info(py, self.0.status(agent)))
            .collect()
    }

    /// Writes every agent's observation, one after another.
    fn observe(&mut self, mut out: Observations<'_>) -> PyResult<()> {
        let each = self.0.task().observation_bytes();
        let rows = out
            .bytes(each * self.0.agents().count())?
            .chunks_exact_mut(each);
        for (agent, row) in self.0.agents().zip(rows) {
            self.0.observe(agent, row);
        }
        Ok(())
    }

    fn render<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        picture_array(py, self.0.render())
    }

    fn replay(&self) -> PyResult<Vec<u8>> {
        self.0.replay().map_err(value_error)
    }

    fn messages(&self) -> [String; 2] {
        self.0.messages()
    }

    fn restore(&mut self, saved: &Environment) -> PyResult<()> {
        self.0.restore(&saved.0).map_err(value_error)
    }

    fn __deepcopy__(&self, _memo: Py<PyAny>) -> Self {
        Self(self.0.clone())
    }
}

fn info(py: Python<'_>, status: AgentStatus) -> PyResult<Bound<'_, PyDict>> {
    let info = PyDict::new(py);
    info.set_item(intern!(py, "score"), status.score)?;
    info.set_item(intern!(py, "lives"), status.lives)?;
    info.set_item(intern!(py, "level"), status.level)?;
    info.set_item(intern!(py, "won"), status.won)?;
    Ok(info)
}

#[pyclass(module = "pacarena._native")]
pub struct ViewReader(environment::ViewReader);

#[pymethods]
impl ViewReader {
    #[new]
    fn new(task: &Task) -> Self {
        Self(environment::ViewReader::new(Arc::clone(&task.0)))
    }

    fn read(&mut self, message: &str, mut out: Observations<'_>) -> PyResult<bool> {
        let out = out.bytes(self.0.task().observation_bytes())?;
        self.0.read(message, out).map_err(value_error)
    }
}
