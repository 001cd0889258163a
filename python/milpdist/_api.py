"""All that is public."""

from ._arrays import Arrays
from ._call import DistanceOptions, Options
from ._classify import Classification, Classifications, classify
from ._cluster import Clusters, Member, cluster
from ._distance import Explanation, Match, distance, explain, matrix
from ._diversity import Against, Diversity, Nearest, SizeComparison, Summary, diversity
from ._duplicates import Duplicate, Duplicates, duplicates
from ._errors import (
    Error,
    IndexFileError,
    InputError,
    MilpdistWarning,
    ModelError,
    ReadError,
    ReadWarning,
    ResultWarning,
    SettingError,
    SkippedWarning,
    UnsupportedError,
)
from ._eval import Evaluation, Score, eval
from ._features import Features, features
from ._files import Generated, generate, read, write
from ._forms import Shown, Template, form, forms, show
from ._index import Entry, Index, Indexed, index
from ._knn import Neighbor, Neighbors, knn
from ._native import VERSION as __version__
from ._native import Form
from ._report import Place, Report, report
from ._select import Pick, Selection, select
from ._table import Table

__all__ = [
    "Against",
    "Arrays",
    "Classification",
    "Classifications",
    "Clusters",
    "DistanceOptions",
    "Diversity",
    "Duplicate",
    "Duplicates",
    "Entry",
    "Error",
    "Evaluation",
    "Explanation",
    "Features",
    "Form",
    "Generated",
    "Index",
    "IndexFileError",
    "Indexed",
    "InputError",
    "Match",
    "Member",
    "MilpdistWarning",
    "ModelError",
    "Nearest",
    "Neighbor",
    "Neighbors",
    "Options",
    "Pick",
    "Place",
    "ReadError",
    "ReadWarning",
    "Report",
    "ResultWarning",
    "Score",
    "Selection",
    "SettingError",
    "Shown",
    "SizeComparison",
    "SkippedWarning",
    "Summary",
    "Table",
    "Template",
    "UnsupportedError",
    "__version__",
    "classify",
    "cluster",
    "distance",
    "diversity",
    "duplicates",
    "eval",
    "explain",
    "features",
    "form",
    "forms",
    "generate",
    "index",
    "knn",
    "matrix",
    "read",
    "report",
    "select",
    "show",
    "write",
]
