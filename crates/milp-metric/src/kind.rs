//! The table of metrics. A new metric is a line here, and a file that implements `Form`.

use std::fmt;
use std::str::FromStr;

use milp_normal::Fingerprint;
use serde::{Deserialize, Serialize};

/// Declares [`MetricKind`], [`AnyForm`] and [`with_form!`]. `$d` is a dollar sign, which the inner
/// macro needs.
macro_rules! metrics {
    ($d:tt $($variant:ident($form:ident), $name:literal, $title:literal, $summary:literal;)*) => {
        /// Which metric, and so which kind of form, as a value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum MetricKind {
            $(#[doc = $summary] #[serde(rename = $name)] $variant,)*
        }

        /// A form of a kind that is known only at run time.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum AnyForm {
            $(#[doc = $summary] #[serde(rename = $name)] $variant(milp_normal::$form),)*
        }

        impl MetricKind {
            /// Every metric.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in flags and in an index, such as `paper`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What a sentence calls it, such as `the paper's distance`.
            pub fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }

            /// What it sees, in a line.
            pub fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)* }
            }
        }

        impl AnyForm {
            /// The metric that it serves.
            pub fn kind(&self) -> MetricKind {
                match self { $(Self::$variant(_) => MetricKind::$variant,)* }
            }

            /// The hash that all equivalent forms share.
            pub fn fingerprint(&self) -> Fingerprint {
                match self { $(Self::$variant(form) => form.fingerprint(),)* }
            }
        }

        impl fmt::Display for AnyForm {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self { $(Self::$variant(form) => form.fmt(f),)* }
            }
        }

        $(impl Listed for milp_normal::$form {
            const KIND: MetricKind = MetricKind::$variant;

            fn into_any(self) -> AnyForm {
                AnyForm::$variant(self)
            }

            fn from_any(form: &AnyForm) -> Result<&Self, WrongKind> {
                match form {
                    AnyForm::$variant(form) => Ok(form),
                    _ => Err(WrongKind { found: form.kind(), needed: Self::KIND }),
                }
            }
        })*

        /// Evaluates an expression in which a name stands for the form of a [`MetricKind`].
        ///
        /// ```
        /// use milp_metric::{Metric, MetricKind, with_form};
        ///
        /// let kind: MetricKind = "extended".parse()?;
        /// assert_eq!(with_form!(kind, F => Metric::default().diameter::<F>()), 17.0);
        /// # Ok::<(), milp_metric::UnknownMetric>(())
        /// ```
        #[macro_export]
        macro_rules! with_form {
            ($d kind:expr, $d alias:ident => $d body:expr) => {
                match $d kind {
                    $($crate::MetricKind::$variant => {
                        type $d alias = $crate::normal::$form;
                        $d body
                    })*
                    #[allow(unreachable_patterns)]
                    _ => unreachable!("the macro and the enum come from one table"),
                }
            };
        }
    };
}

metrics! { $
    Paper(NormalForm), "paper", "the paper's distance",
        "The paper's metric, on constraint templates";
    Extended(ExtendedForm), "extended", "the extended distance",
        "Also sees row lengths, how variables are used, and small families of constraints";
    Invariant(InvariantForm), "invariant", "the invariant distance",
        "Zero for the same model, however it is scaled or spelled";
}

/// A form's line in the table of metrics.
pub trait Listed {
    /// The metric that it serves.
    const KIND: MetricKind;

    /// It as a form of any kind.
    fn into_any(self) -> AnyForm;

    /// The form inside `form`, if it is of this kind.
    fn from_any(form: &AnyForm) -> Result<&Self, WrongKind>;
}

/// A form was made for another metric than the one in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this form is for the {found} metric, and the {needed} metric is in use")]
pub struct WrongKind {
    /// The form's metric.
    pub found: MetricKind,
    /// The metric in use.
    pub needed: MetricKind,
}

/// No metric has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no metric {0:?}; the metrics are {names}", names = names())]
pub struct UnknownMetric(pub String);

fn names() -> String {
    let names = MetricKind::ALL.iter().map(|kind| kind.name());
    names.collect::<Vec<_>>().join(", ")
}

impl fmt::Display for MetricKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for MetricKind {
    type Err = UnknownMetric;

    fn from_str(name: &str) -> Result<Self, UnknownMetric> {
        let found = Self::ALL.iter().find(|kind| kind.name() == name);
        found.copied().ok_or_else(|| UnknownMetric(name.to_owned()))
    }
}
