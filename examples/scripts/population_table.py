"""Writes the population of each generation to a CSV file, and goes back to the start."""

import csv

import golly as g

generations = int(g.getstring("For how many generations?", "500", "Population table"))
path = g.savedialog("Save the table", "CSV (*.csv)|*.csv", "", "population.csv")
if not path:
    g.exit()
with open(path, "w", newline="") as file:
    table = csv.writer(file)
    table.writerow(["generation", "population"])
    for _ in range(generations + 1):
        table.writerow([g.getgen(), g.getpop()])
        g.run(1)
g.reset()
g.show(f"Saved {path}")
