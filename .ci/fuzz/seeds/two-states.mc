[M2] (Vivarium)
#R B36/S23
#G 12
#N Acorn thing
#O Someone
#C A comment, here.
$$$......*$$.....**$
4 0 1 0 0
5 0 2 0 0
6 0 3 0 0
$$$$*$.***$
4 5 0 0 0
5 6 0 0 0
6 7 0 0 0
7 0 0 4 8
