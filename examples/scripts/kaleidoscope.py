"""Adds the selection's three mirror images, to its right and below it."""

import golly as g

if not g.getselrect():
    g.exit("Select some cells first.")
left, top, width, height = g.getselrect()
cells = g.transform(g.getcells(g.getselrect()), -left, -top)
for across, down in [(-1, 1), (1, -1), (-1, -1)]:
    x = left if across == 1 else left + 2 * width - 1
    y = top if down == 1 else top + 2 * height - 1
    g.putcells(cells, x, y, across, 0, 0, down)
g.select([left, top, 2 * width, 2 * height])
g.show(f"There are now {g.getpop()} cells.")
