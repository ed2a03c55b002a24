"""Draws a spiral. Press Enter afterward, and watch it come apart."""

import math

import golly as g

turns = int(g.getstring("How many turns?", "6", "Spiral"))
g.new("Spiral")
for step in range(turns * 2000):
    angle = step * math.tau / 2000
    g.setcell(round(angle * math.cos(angle)), round(angle * math.sin(angle)), 1)
g.fit()
g.show(f"A spiral of {g.getpop()} cells.")
