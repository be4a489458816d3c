"""Small files for tests to upload."""

GAMES_CSV = b"""date,opponent,side,result,deck
2025-03-01,Aki,first,win,red
2025-03-01,Aki,first,win,red
2025-03-02,Ben,second,loss,blue
2025-03-20,Cai,second,draw,red
2025-04-02,Ben,first,win,blue
"""
