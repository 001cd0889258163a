import swiglpk as glp

from .problem import INF, Problem, Row, Variable

TRAITS = set()
FORMS = ["lp", "mps", "fixed.mps"]
NAMED_FORMS = FORMS
glp.glp_term_out(glp.GLP_OFF)


def bounds(item):
    if item.lower == item.upper:
        return glp.GLP_FX, item.lower, item.upper
    kinds = glp.GLP_FR, glp.GLP_LO, glp.GLP_UP, glp.GLP_DB
    return kinds[(item.lower > -INF) + 2 * (item.upper < INF)], item.lower, item.upper


def write(problem, path):
    if any(len(item.name.encode()) > 255 for item in (*problem.variables, *problem.rows)):
        raise ValueError("GLPK would end the process")
    model = glp.glp_create_prob()
    for v in problem.variables:
        j = glp.glp_add_cols(model, 1)
        glp.glp_set_col_name(model, j, v.name)
        glp.glp_set_col_bnds(model, j, *bounds(v))
        glp.glp_set_col_kind(model, j, glp.GLP_IV if v.integer else glp.GLP_CV)
        glp.glp_set_obj_coef(model, j, v.cost)
    for row in problem.rows:
        i = glp.glp_add_rows(model, 1)
        glp.glp_set_row_name(model, i, row.name)
        glp.glp_set_row_bnds(model, i, *bounds(row))
        columns, values = glp.intArray(len(row.terms) + 1), glp.doubleArray(len(row.terms) + 1)
        for at, (j, a) in enumerate(row.terms.items(), 1):
            columns[at], values[at] = j + 1, a
        glp.glp_set_mat_row(model, i, len(row.terms), columns, values)
    glp.glp_set_obj_coef(model, 0, problem.constant)
    glp.glp_set_obj_dir(model, glp.GLP_MAX if problem.maximize else glp.GLP_MIN)
    if path.suffix == ".lp":
        glp.glp_write_lp(model, None, str(path))
    else:
        glp.glp_write_mps(model, layout(path), None, str(path))


def layout(path):
    return glp.GLP_MPS_DECK if ".fixed" in path.suffixes else glp.GLP_MPS_FILE


def read(path):
    model = glp.glp_create_prob()
    if path.suffix == ".lp":
        failed = glp.glp_read_lp(model, None, str(path))
    else:
        failed = glp.glp_read_mps(model, layout(path), None, str(path))
    if failed:
        raise ValueError("refused")
    width = glp.glp_get_num_cols(model)
    variables = []
    for j in range(1, width + 1):
        getters = glp.glp_get_col_lb, glp.glp_get_col_ub, glp.glp_get_obj_coef
        integer = glp.glp_get_col_kind(model, j) != glp.GLP_CV
        variables.append(Variable("", *(get(model, j) for get in getters), integer))
    rows = []
    columns, values = glp.intArray(width + 1), glp.doubleArray(width + 1)
    for i in range(1, glp.glp_get_num_rows(model) + 1):
        length = glp.glp_get_mat_row(model, i, columns, values)
        terms = {columns[at] - 1: values[at] for at in range(1, length + 1)}
        rows.append(Row("", glp.glp_get_row_lb(model, i), terms, glp.glp_get_row_ub(model, i)))
    maximize = glp.glp_get_obj_dir(model) == glp.GLP_MAX
    return Problem(variables, rows, [], maximize, glp.glp_get_obj_coef(model, 0))
