import highspy

from .problem import Problem, Row, Variable

TRAITS = {"semi", "semi-integer"}
FORMS = ["lp", "mps"]


def new():
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    return highs


def build(problem):
    highs = new()
    for column, v in enumerate(problem.variables):
        highs.addCol(v.cost, v.lower, v.upper, 0, [], [])
        highs.passColName(column, v.name)
        highs.changeColIntegrality(column, highspy.HighsVarType(v.integer + 2 * v.semi))
    for number, row in enumerate(problem.rows):
        highs.addRow(row.lower, row.upper, len(row.terms), [*row.terms], [*row.terms.values()])
        highs.passRowName(number, row.name)
    highs.changeObjectiveOffset(problem.constant)
    if problem.maximize:
        highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
    return highs


def write(problem, path):
    save(build(problem), path)


def save(highs, path):
    highs.writeModel(str(path))


def read(path):
    highs = new()
    if highs.readModel(str(path)) == highspy.HighsStatus.kError:
        raise ValueError("refused")
    lp = highs.getLp()
    kinds = [int(kind) for kind in lp.integrality_] or [0] * lp.num_col_
    columns = zip(lp.col_lower_, lp.col_upper_, lp.col_cost_, kinds, strict=True)
    variables = [Variable("", *numbers, kind % 2 == 1, kind > 1) for *numbers, kind in columns]
    rows = [Row("", low, {}, high) for low, high in zip(lp.row_lower_, lp.row_upper_, strict=True)]
    matrix = lp.a_matrix_
    for column in range(lp.num_col_):
        for at in range(*matrix.start_[column : column + 2]):
            rows[matrix.index_[at]].terms[column] = matrix.value_[at]
    return Problem(variables, rows, [], lp.sense_ == highspy.ObjSense.kMaximize, lp.offset_)


def optimum(path):
    highs = new()
    highs.readModel(str(path))
    highs.run()
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        raise ValueError("not solved")
    return highs.getObjectiveValue()
