\ LP format - for model browsing.
Minimize
  2 dock-7 - x[a + 4wd + 3 12 + inf + 2.5 Constant
Subject To
 -r: dock-7 + 12 >= 2
 on: 4wd = 1 -> - inf <= 0
Bounds
 12 <= 8
 Constant = 1
Generals
 12 4wd
SOS
 s0:  S1 :: dock-7:1 12:2
End
