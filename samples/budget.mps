* Fund the projects with the best return, within two years' budgets: a knapsack with two rows.
NAME          budget
OBJSENSE
    MAX
ROWS
 N  return
 L  year1
 L  year2
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    bridge    return    90             year1     40
    bridge    year2     25
    school    return    55             year1     15
    school    year2     30
    clinic    return    70             year1     35
    clinic    year2     10
    MARKER    'MARKER'                 'INTEND'
RHS
    RHS       year1     60             year2     50
BOUNDS
 BV BND       bridge
 BV BND       school
 BV BND       clinic
ENDATA
