"""Tries random soups, and leaves the one that has the most cells after 1,000 generations."""

import random

import golly as g

soups = int(g.getstring("How many soups?", "500", "Busiest soup"))
best_population = -1
best: list[int] = []
for number in range(soups):
    soup = [value for y in range(8) for x in range(8) if random.random() < 0.5 for value in (x, y)]
    g.new("Busiest soup")
    g.putcells(soup)
    g.run(1000)
    if int(g.getpop()) > best_population:
        best_population, best = int(g.getpop()), soup
        g.show(f"Soup {number + 1} grows to {best_population} cells.")
g.new("Busiest soup")
g.putcells(best)
g.fit()
