from ortools.linear_solver.python import model_builder

from .problem import Problem, Row, Variable

# It has indicators, but writes no MPS file with them, and garbles them in LP.
TRAITS = set()
FORMS = ["lp", "mps", "obfuscated.lp", "obfuscated.mps"]


def build(problem):
    model = model_builder.Model()
    xs = [model.new_var(v.lower, v.upper, v.integer, v.name) for v in problem.variables]
    for row in problem.rows:
        terms = sum(a * xs[j] for j, a in row.terms.items())
        model.add_linear_constraint(terms, row.lower, row.upper, row.name)
    costs = sum(v.cost * x for v, x in zip(problem.variables, xs, strict=True))
    (model.maximize if problem.maximize else model.minimize)(costs + problem.constant)
    return model


def write(problem, path):
    save(build(problem), path)


def save(model, path):
    export = model.export_to_lp_string if path.suffix == ".lp" else model.export_to_mps_string
    text = export(".obfuscated" in path.suffixes)
    if not text:
        raise ValueError("not written")
    path.write_text(text, encoding="utf-8")


def read(path):
    """MPS only: the LP format that OR-Tools reads is not the one that it writes."""
    if path.suffix == ".lp":
        raise NotImplementedError
    model = model_builder.Model()
    if not model.import_from_mps_file(str(path)):
        raise ValueError("refused")
    proto = model.export_to_proto()

    def row(c, indicator=None):
        terms = dict(zip(c.var_index, c.coefficient, strict=True))
        kind = "Lazy" if c.is_lazy else "Ordinary"
        return Row("", c.lower_bound, terms, c.upper_bound, kind, indicator)

    variables = [
        Variable("", x.lower_bound, x.upper_bound, x.objective_coefficient, x.is_integer) for x in proto.variable
    ]
    rows = [row(c) for c in proto.constraint]
    for c in (general.indicator_constraint for general in proto.general_constraint):
        rows.append(row(c.constraint, (c.var_index, c.var_value)))
    return Problem(variables, rows, [], proto.maximize, proto.objective_offset)
