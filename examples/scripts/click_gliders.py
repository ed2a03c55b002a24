"""Runs the world, and drops a glider wherever you click. Press Q to end."""

import time

import golly as g

GLIDER = g.parse("bo$2bo$3o!")
g.show("Click to drop a glider. Q ends.")
for _ in range(int(g.getstring("For how many generations at most?", "100000", "Gliders"))):
    event = g.getevent().split()
    if event[:1] == ["click"]:
        g.putcells(GLIDER, int(event[1]), int(event[2]))
    elif event[:2] == ["key", "q"]:
        break
    g.run(1)
    g.update()
    time.sleep(0.02)
