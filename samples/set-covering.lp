\ Build the cheapest stations that reach every district.
Minimize
 cost: 5 north + 4 east + 6 south + 3 west
Subject To
 harbour: north + east >= 1
 market: east + south + west >= 1
 mills: south + west >= 1
 park: north + west >= 1
Binary
 north east south west
End
