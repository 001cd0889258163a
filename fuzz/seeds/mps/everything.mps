*SENSE:Maximize
NAME          everything
OBJSENSE
    MAX
OBJNAME
    gain
ROWS
 N  gain
 N  spare 1 1 0 0
 L  oven
 G  my row
 E  mix       $ a remark
LAZYCONS
 L  late
USERCUTS
 G  cut
COLUMNS
    m         'MARKER'                 'INTORG'
    bun       gain                 2   oven             2.5D+1
              my row              -1
    m         'MARKER'                 'INTEND'
 S1 pair      'MARKER'                 'SOSORG'
    pie       gain                 5   mix                  .5
    tart      late                 1   cut                   1
    pair      'MARKER'                 'SOSEND'
    bun       mix                  1
RHS
    sides     oven                40   gain                 -3
RANGES
    widths    mix               -0.1
BOUNDS
 BV b         bun
 MI b         pie
 UP b         pie                 -2
 LO b         tart                 1
 SC b         tart              1e30
 FX b         flan                 7
SOS
 S2 SOS       menu      1
    menu      bun                  1
    pie:2
INDICATORS
 IF oven      bun                  1
QUADOBJ
ENDATA
