\ Accept the best bids, with no lot sold twice.
Maximize
 income: 5 bid1 + 4 bid2 + 6 bid3 + 3 bid4
Subject To
 lot1: bid1 + bid2 <= 1
 lot2: bid2 + bid3 + bid4 <= 1
 lot3: bid1 + bid4 <= 1
Binary
 bid1 bid2 bid3 bid4
End
