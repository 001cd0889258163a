\ Put three items into as few bins of size 10 as possible.
Minimize
 bins: use1 + use2
Subject To
 placeA: a1 + a2 = 1
 placeB: b1 + b2 = 1
 placeC: c1 + c2 = 1
 size1: 6 a1 + 5 b1 + 4 c1 - 10 use1 <= 0
 size2: 6 a2 + 5 b2 + 4 c2 - 10 use2 <= 0
Binary
 use1 use2 a1 a2 b1 b2 c1 c2
End
