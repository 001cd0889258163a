\ Meet three weeks' demand, trading set-ups against stock.
Minimize
 cost: 50 setup1 + 50 setup2 + 50 setup3 + 2 stock1 + 2 stock2
Subject To
 week1: make1 - stock1 = 20
 week2: stock1 + make2 - stock2 = 35
 week3: stock2 + make3 = 15
 link1: make1 - 70 setup1 <= 0
 link2: make2 - 50 setup2 <= 0
 link3: make3 - 15 setup3 <= 0
Binary
 setup1 setup2 setup3
End
