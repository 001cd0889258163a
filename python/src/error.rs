//! The library's errors as Python exceptions.

use std::fmt::Display;
use std::io;
use std::path::Path;

use milpdist::Error;
use milpdist::io::Cause;
use milpdist::metric::{IndexError, LoadError, printable};
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(milpdist._errors, IndexFileError);
import_exception!(milpdist._errors, InputError);
import_exception!(milpdist._errors, ModelError);
import_exception!(milpdist._errors, ReadError);
import_exception!(milpdist._errors, SettingError);
import_exception!(milpdist._errors, UnsupportedError);

pub fn exception(py: Python<'_>, error: Error) -> PyErr {
    let message = text(&error);
    let system = |path: Option<&Path>, cause: &io::Error| {
        let arguments = (cause.raw_os_error(), &message, path.map(Path::as_os_str));
        let error = call(py, "os_error", arguments);
        error.map_or_else(|failure| failure, PyErr::from_value)
    };
    match &error {
        Error::Load(LoadError::Io { path, cause } | LoadError::Listed { path, cause, .. })
        | Error::Load(LoadError::Index(IndexError::Io { path, cause }))
        | Error::Index(IndexError::Io { path, cause })
        | Error::Write { path, cause } => system(Some(path), cause),
        Error::Load(LoadError::Read(error) | LoadError::StandardInput(error)) => {
            let place = (
                message.clone(),
                error.path().map(|path| path.as_os_str().to_owned()),
                error.line(),
            );
            match error.cause() {
                Cause::Io(cause) => system(error.path(), cause),
                Cause::NotLinear(_) | Cause::Unsupported(_) => UnsupportedError::new_err(place),
                _ => ReadError::new_err(place),
            }
        }
        Error::Load(LoadError::Archive { path, .. }) => {
            ReadError::new_err((message, path.as_os_str().to_owned()))
        }
        Error::Load(LoadError::Form { .. } | LoadError::Index(IndexError::Refused { .. }))
        | Error::Index(IndexError::Model(_) | IndexError::Refused { .. }) => {
            ModelError::new_err(message)
        }
        Error::Index(_) | Error::Load(LoadError::Index(_)) => IndexFileError::new_err(message),
        Error::Setting { .. } | Error::WrongKind { .. } | Error::Unwritable(_) => {
            SettingError::new_err(message)
        }
        Error::TooLarge { .. } | Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
        Error::Cancelled(_) => PyKeyboardInterrupt::new_err(()),
        _ => InputError::new_err(message),
    }
}

/// `problem` is the rest of a sentence that begins with the argument's name.
pub fn wrong_setting(name: &str, problem: impl Display) -> PyErr {
    SettingError::new_err(text(format_args!("`{name}` {problem}")))
}

/// Issues a warning of one of the package's categories, at the line that called the package.
pub fn warn(py: Python<'_>, category: &str, message: &str, files: Vec<String>) -> PyResult<()> {
    let warning = call(py, category, (text(message), files))?;
    call(py, "warn", (warning,)).map(drop)
}

/// A message that is safe to print, and names arguments where the library names flags.
pub fn text(message: impl Display) -> String {
    let flags = ["against", "all", "labels", "leave-one-out", "max-k"];
    let message = printable(&message.to_string()).replace(" --class", " `class_`");
    flags.iter().fold(message, |message, flag| {
        message.replace(
            &format!(" --{flag}"),
            &format!(" `{}`", flag.replace('-', "_")),
        )
    })
}

fn call<'py>(
    py: Python<'py>,
    name: &str,
    arguments: impl pyo3::call::PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("milpdist._errors")?
        .getattr(name)?
        .call1(arguments)
}
