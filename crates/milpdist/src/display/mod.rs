//! Results as a person reads them, on the command line and in Python.

mod classification;
mod explanation;
mod shown;
