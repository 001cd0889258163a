\Names escaped using: @
\FICO Xpress
Minimize
 x@5B1@5D + 2y-z-3 + 7up - a-b + y/2 + inf
Subject To
 5 >= y-2 z
 - z + a-b >= 0
s: y + 0 z + 2 a-b = S2
Delayed rows
d: y <= 1
Model cuts
m: z >= 1
Bounds
y <= 4
 y Free
Semi Integers
a-b > 2
Partial Integers
z > 5
End
