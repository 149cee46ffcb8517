//! `pacarena._native`: the learning environment's types, for the Python classes beside it.
//!
//! The caller allocates each array of observations, so that none is written twice or shared.

mod arrays;
mod batch;
mod environment;
mod task;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::environment::{Environment, ViewReader};
    #[pymodule_export]
    use crate::task::Task;
}
