\ Cut three orders from as few rolls of width 20 as possible.
Minimize
 rolls: use1 + use2
Subject To
 orderA: a1 + a2 >= 2
 orderB: b1 + b2 >= 3
 orderC: c1 + c2 >= 2
 width1: 6 a1 + 5 b1 + 4 c1 - 20 use1 <= 0
 width2: 6 a2 + 5 b2 + 4 c2 - 20 use2 <= 0
General
 a1 a2 b1 b2 c1 c2
Binary
 use1 use2
End
