\Problem name: everything
Maximize multi-objectives
 gain: Priority=2 Weight=1
  2 bun + 5 * pie[a,1] - 3
 time: tart
Subject To
 oven: 2.5e1bun - -pie[a,1] + 1 <= 40;
 1: -2 <= tart + flan <= 0.1
 bun = 1 -> tart => -inf
 none: 0 >= -1
Lazy Constraints
 late: bin + tart == 2
User Cuts
 cut: tart > 0
Bounds
 -infinity <= pie[a,1] <= -2
 1 <= tart <= 1e30
 flan free
Generals
 flan
bin
Binary
 bun
Semi-Continuous
 tart
SOS
 menu: S2:: bun:1 tart:2
End
