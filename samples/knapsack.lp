\ Take the most valuable load that weighs at most 26.
Maximize
 value: 24 tent + 13 stove + 23 rope + 15 lamp + 16 map
Subject To
 weight: 12 tent + 7 stove + 11 rope + 8 lamp + 9 map <= 26
Binary
 tent stove rope lamp map
End
