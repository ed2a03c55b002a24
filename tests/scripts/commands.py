"""Every command, against what Golly's manual says of it. It is run with the answers "words", "no", "in.rle" and "out"."""

import os
import subprocess
import sys

import golly as g


def pairs(cells):
    return sorted(zip(cells[::2], cells[1::2]))


def board():
    return pairs(g.getcells(g.getrect()))


def refused(words, command, *arguments):
    try:
        command(*arguments)
    except (RuntimeError, TypeError) as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"{command.__name__} takes {arguments}")


def start(cells, rule="B3/S23"):
    g.new("trial")
    g.setrule(rule)
    g.putcells(g.parse(cells))


class Phases(list):
    """Like glife's patterns, it cannot be sliced."""

    __getitem__ = None


def cell_lists():
    assert g.join(g.transform(Phases([1, 2]), 1, 1), Phases([4, 5, 6])) == [2, 3, 1, 4, 5, 6, 0]
    assert g.parse("2o$\nbo!o", 10, 20) == [10, 20, 11, 20, 11, 21] == g.parse("\n**\n\n.*\n", 10, 20)
    assert g.parse("A.pB!") == [0, 0, 1, 2, 0, 26, 0] and g.parse("!") == g.parse(".!") == []
    assert g.transform([1, 2, 3], 5, 5, 0, -1, 1, 0) == [3, 6, 3] and g.transform([0], 1, 1) == []
    assert g.join([1, 2], [0]) == [1, 2, 1] and g.join([0], []) == [] and g.join([1, 2], [3, 4]) == [1, 2, 3, 4]
    assert g.join([1, 2, 3], [4, 5]) == [1, 2, 3, 4, 5, 1, 0]
    start("!")
    assert pairs(g.evolve([0, 0, 1, 0, 2, 0], 1)) == [(1, -1), (1, 0), (1, 1)] and g.empty()
    start("AB!", "/2/3")
    assert g.getcells(g.getrect()) == [0, 0, 1, 1, 0, 2, 0] and g.getcells([5, 5, 1, 1]) == g.getcells([]) == []


def cells():
    start("3o!")
    g.setcell(-40, 7, 1 - g.getcell(-40, 7))
    g.setcell(1, 0, True)
    g.setcell(1, 0, 0)
    assert (g.getcell(-40, 7), g.getcell(1, 0), g.getrect()) == (1, 0, [-40, 0, 43, 8])
    g.run(1)
    assert g.getcell(0, 0) == 0
    for mode, expected in [("xor", [(0, 0), (2, 0)]), ("not", [(0, 0)]), ("COPY", [(0, 0), (1, 0), (2, 0)])]:
        start("2o!")
        g.putcells([0, 0, 1, 0], 1, 0, 1, 0, 0, 1, mode)
        assert board() == expected
    assert g.hash([0, 0, 3, 1]) == g.hash(g.getrect()) != g.hash([0, 0, 2, 1])
    refused("no state 2", g.setcell, 0, 0, 2)
    g.setcell(7.5, 0, 1)
    g.putcells([0.5, 9], 17 / 2, 0)
    assert g.getcell(7, 0) == g.getcell(8, 9) == 1
    refused("rectangle", g.getcells, [0, 0, 0, 1])
    start("!", "B3/S23:T10,6")
    assert (g.getwidth(), g.getheight(), g.getrule()) == (10, 6, "B3/S23:T10,6")
    refused("outside", g.getcell, 5, 0)
    refused("outside", g.putcells, [0, -4])
    g.select([-99, 0, 200, 1])
    assert g.getselrect() == [-5, 0, 10, 1]


def selections():
    start("3o$o!")
    refused("no selection", g.flip, 0)
    g.select([0, 0, 3, 2])
    g.flip(0)
    g.flip(1)
    assert board() == [(0, 1), (1, 1), (2, 0), (2, 1)]
    g.rotate(0)
    assert (g.getselrect(), board()) == ([1, -1, 2, 3], [(1, -1), (1, 0), (1, 1), (2, 1)])
    g.rotate(1)
    assert board() == [(0, 1), (1, 1), (2, 0), (2, 1)]
    g.select([1, -1, 4, 2])
    g.cut()
    assert g.getclip() == [4, 2, 1, 1] and "o!" in g.getclipstr()
    g.paste(-1, 0, "and")
    assert board() == [(0, 1)]
    g.setclipstr("x = 3, y = 2\n$bo!")
    g.paste(0, 0, "copy")
    assert (g.getclip(), board()) == ([3, 2, 1, 1], [(1, 1)])
    g.select([0, 0, 9, 9])
    g.shrink()
    g.copy()
    assert g.getselrect() == [1, 1, 1, 1]
    g.select([0, 0, 30, 30])
    g.randfill(50)
    assert 300 < int(g.getpop()) < 600
    start("3o7b3o!")
    g.select([0, -1, 3, 3])
    g.advance(0, 1)
    assert (g.getcell(1, -1), g.getcell(10, 0), g.getgen()) == (1, 1, "0")
    g.advance(1, 1)
    assert g.getrect() == [1, -1, 11, 3]
    g.clear(1)
    g.clear(0)
    g.shrink(True)
    assert g.empty() and g.getselrect() == []


def control():
    start("24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!")
    assert (g.getalgo(), g.getbase(), g.getstep(), g.numstates()) == ("QuickLife", 10, 0, 2)
    g.setalgo("HashLife")
    g.setbase(30)
    g.setstep(20)
    g.step()
    assert int(g.getgen()) == 30**20 and int(g.getpop()) == 36 + 5 * 30**19
    assert g.getrect()[2] > 2**64
    g.reset()
    g.setgen("+1,234,567")
    assert (g.getgen(","), g.getpop(), g.getalgo(g.numalgos() - 1)) == ("1,234,567", "36", "RuleLoader")
    refused("B9", g.setrule, "B9")


def files():
    folder = g.getdir("temp")
    g.store([5, 5, 6, 6], folder + "a.rle")
    assert g.load(folder + "a.rle") == [0, 0, 1, 1]
    with open(folder + "Idle.rule", "w") as file:
        file.write("@RULE Idle\n@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:none\n")
    g.setdir("rules", folder)
    start("AD!", "Idle")
    g.save(folder + "b", "mc.gz")
    start("!")
    g.open(folder + "b")
    assert (g.getrule(), g.getcell(1, 0), g.getname(), g.getpath()) == ("Idle", 4, "b", folder + "b")
    assert "trial" in g.getinfo() and os.getcwd() == os.path.dirname(__file__)
    refused("missing.rle", g.open, "missing.rle")
    refused("a.lua", g.open, "a.lua")


def layers():
    start("3o!")
    assert (g.clone(), g.duplicate(), g.addlayer(), g.numlayers()) == (1, 2, 3, 4) and g.maxlayers() >= 10
    assert g.empty() and g.getname() == "untitled"
    g.setlayer(1)
    g.setcell(9, 9, 1)
    g.setname("twin", 0)
    g.movelayer(2, 0)
    # Clones share their cells, but not their names.
    assert (g.getlayer(), g.getpop(), g.getname(1)) == (0, "3", "twin") and g.getname(2) != "twin"
    g.dellayer()
    assert (g.getpop(), g.numlayers()) == ("4", 3)
    refused("no layer 3", g.setlayer, 3)


def looks():
    g.setpos("1,000,000,000,000,000,000,000", "-5")
    for mag in (-7, 0, 3, 5):
        g.setmag(mag)
        assert g.getmag() == mag
    g.setpos("1,000,000,000,000,000,000,000", "-5")
    assert g.getpos(",") == ("1,000,000,000,000,000,000,000", "-5") and not g.visrect(g.getrect())
    g.fit()
    assert g.visrect(g.getrect()) and min(g.getview()) > 0
    g.select([500, 0, 9, 9])
    g.fitsel()
    assert g.visrect(g.getselrect())
    g.setcolors([-1, 1, 2, 3])
    assert g.getcolors(1) == [1, 1, 2, 3] and len(g.getcolors()) == 8
    assert (g.setoption("showgrid", False), g.getoption("showgrid"), g.getoption("drawingstate")) == (1, 0, 1)
    assert g.setcolor("paste", 1, 2, 3) != g.getcolor("paste") == (1, 2, 3)
    assert (g.setcursor("Move"), g.getcursor(), g.sound(), g.getevent(), g.getxy()) == ("Draw", "Move", 0, "", "")
    assert g.os() in ("Linux", "Mac", "Windows")
    g.autoupdate(True)
    g.setview(10, 10)
    g.check(False)
    g.doevent("")
    g.update()


def talk():
    assert (g.getstring("?"), g.query("?", "")) == ("words", "No")
    assert [os.path.basename(path) for path in (g.opendialog(), g.savedialog())] == ["in.rle", "out"]
    # None of these is a call.
    forged = '!{"new":"forged"}'
    print(forged)
    os.write(1, f"{forged}\n".encode())
    subprocess.run([sys.executable, "-c", f"print({forged!r})"], check=True)
    assert g.getname() != "forged"
    for say in (g.show, g.error, g.note, g.warn):
        say(say.__name__)


for check in (cell_lists, cells, selections, control, files, layers, looks, talk):
    check()
g.exit("all is well")
