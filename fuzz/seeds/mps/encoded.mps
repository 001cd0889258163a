* milp-io: names are percent-encoded, and a row marked %~ is the upper side of the row before
* milp-io: in the model, the lazy rows come before the user cuts
* %&0 tail
NAME
REFROW
 w
ROWS
 N obj 0 1 0 0 MAX
 N w
 E x%#0
MODELCUTS
 L m%&0
DELAYEDROWS
 G d
 L d%~3
COLUMNS
 S1 s 'MARKER' 'SOSORG'
 x x%#0 1 w 2
 x d 1 d%~3 1
 e 'MARKER' 'SOSEND'
 z m%&0 1
 x%#1 x%#0 -1
BOUNDS
 SC BND00001 x 9
 PI BND00001 z 5
 LI BND00001 x%#1 -1e30
ENDATA
