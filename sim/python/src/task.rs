//! An environment's arguments, checked as the command line's are.

use std::path::PathBuf;
use std::sync::Arc;

use pacarena_shared::cli::GameFlags;
use pacarena_shared::settings::{parse_name, parse_rules};
use pacarena_sim::environment::{self, ObservationKind, TaskOptions};
use pyo3::prelude::*;

use crate::arrays::value_error;

#[pyclass(frozen, module = "pacarena._native")]
pub struct Task(pub Arc<environment::Task>);

/// `A,B` or `[A, B]`.
#[derive(FromPyObject)]
enum Bots {
    Text(String),
    List(Vec<String>),
}

#[pymethods]
impl Task {
    #[new]
    #[pyo3(signature = (
        agents, /, *, rules = None, maze = None, seats = None, bots = None, difficulty = None,
        round_seconds = None, teams = None, pickups = None, max_levels = 255,
        observation = "features", ticks_per_step = 8, skip_countdowns = true, record = false,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        agents: Option<i64>,
        rules: Option<String>,
        maze: Option<PathBuf>,
        seats: Option<i64>,
        bots: Option<Bots>,
        difficulty: Option<String>,
        round_seconds: Option<i64>,
        teams: Option<i64>,
        pickups: Option<bool>,
        max_levels: i64,
        observation: &str,
        ticks_per_step: i64,
        skip_countdowns: bool,
        record: bool,
    ) -> PyResult<Task> {
        let has_rivals = parse_rules(rules.as_deref())
            .map_err(value_error)?
            .rules()
            .rivalry
            .is_some();
        // A team is only its agents, unless more seats are asked for.
        let seats = seats.or((!has_rivals).then_some(agents.unwrap_or(1).max(1)));
        let flags = GameFlags {
            rules,
            maze: maze.map(|maze| maze.to_string_lossy().into_owned()),
            seats: count("seats", seats)?,
            bots: bots.map(|bots| match bots {
                Bots::Text(list) => list,
                Bots::List(names) => names.join(","),
            }),
            difficulty,
            round_seconds: count("round_seconds", round_seconds)?,
            teams: count("teams", teams)?,
            pickups,
            ..GameFlags::default()
        };
        let settings = flags.settings().map_err(value_error)?;
        // Whatever does not fit becomes 0, which is refused with the proper range.
        let options = TaskOptions {
            agents: agents.map_or(settings.seats, |agents| agents.try_into().unwrap_or(0)),
            settings,
            max_levels: max_levels.try_into().unwrap_or(0),
            observation: parse_name("observation", observation, ObservationKind::ALL)
                .map_err(value_error)?,
            ticks_per_step: ticks_per_step.try_into().unwrap_or(0),
            skip_countdowns,
            record,
        };
        Ok(Task(Arc::new(
            environment::Task::new(options).map_err(value_error)?,
        )))
    }

    #[getter]
    fn shape(&self) -> Vec<usize> {
        self.0.shape()
    }

    #[getter]
    fn is_grid(&self) -> bool {
        self.0.options().observation == ObservationKind::Grid
    }

    #[getter]
    fn agents(&self) -> u8 {
        self.0.options().agents
    }

    #[getter]
    fn ticks_per_step(&self) -> u32 {
        self.0.options().ticks_per_step
    }

    fn __deepcopy__(this: Py<Self>, _memo: Py<PyAny>) -> Py<Self> {
        this
    }
}

fn count(name: &str, value: Option<i64>) -> PyResult<Option<u64>> {
    let count = value.map(u64::try_from).transpose();
    count.map_err(|_| value_error(format!("{name} cannot be negative")))
}
