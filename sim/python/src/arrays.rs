//! NumPy arrays and Python errors, from and to the environment's own types.

use std::fmt::Display;

use numpy::{PyArray1, PyArray3, PyArrayMethods, PyReadwriteArrayDyn};
use pacarena_sim::environment::Picture;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// An array to write observations into.
#[derive(FromPyObject)]
pub enum Observations<'py> {
    Floats(PyReadwriteArrayDyn<'py, f32>),
    Bytes(PyReadwriteArrayDyn<'py, u8>),
}

impl Observations<'_> {
    pub fn bytes(&mut self, expected: usize) -> PyResult<&mut [u8]> {
        let bytes = match self {
            Self::Floats(array) => bytemuck::cast_slice_mut(array.as_slice_mut()?),
            Self::Bytes(array) => array.as_slice_mut()?,
        };
        if bytes.len() != expected {
            return Err(value_error("the array is not of the observations' size"));
        }
        Ok(bytes)
    }
}

pub fn picture_array(py: Python<'_>, picture: Picture) -> PyResult<Bound<'_, PyArray3<u8>>> {
    PyArray1::from_vec(py, picture.pixels.into_flattened()).reshape([
        picture.height,
        picture.width,
        3,
    ])
}

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}
