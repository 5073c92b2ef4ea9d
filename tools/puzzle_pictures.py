"""Paint the puzzle's built-in pictures into levels/puzzle: `python tools/puzzle_pictures.py`.

In half blocks they are 40 to 110 pixels a side, so shapes are bold, and the fine brushwork is for
real pixels. Skies and seas shade both across and down, so that no two tiles look alike at 10x10.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from pathlib import Path

from canvas import (
    UNIT,
    Canvas,
    Shape,
    blob,
    box,
    fade,
    leaf,
    oval,
    points,
    polygon,
    ridge,
    within,
    without,
)
from PIL import Image, ImageFilter

FOLDER = Path(__file__).resolve().parent.parent / "levels" / "puzzle"
CARD, SMALL, LARGE = (50, 30), (200, 200), (1600, 1600)


def lighthouse() -> Canvas:
    art = Canvas("#3d3fa8 #c257a8 #ff9166 #ffe08a", "#0e1450 #3a2f8f #a8489c #ff8a78", 64)
    art.stars(14, 22)
    art.fill(oval(25, 56, 24), "#fff0a0", 0.6, 7)
    art.fill(oval(25, 56, 13), fade("0,43 0,66", "#fffde0 #ffd957"))
    art.fill(polygon("24,52 29,53.5 31,55.5 33,53 38,51 33,55.5 31,57.5 29,55.5"), "#a8486a")
    art.fill(without(oval(39, 6, 4), oval(41, 5, 3.5)), "#fff5c8")
    art.cloud(15, 36, 6, fade("0,29 0,40", "#e070a8 #ffd0a0"))
    art.cloud(47, 45, 4.5, fade("0,40 0,48", "#e8709a #ffcf9e"))
    art.cloud(94, 46, 6, fade("0,39 0,50", "#6a3fa0 #f58aa0"))
    art.fill(box(0, 64, 100, 100), fade("10,62 34,108", "#f08aa0 #4a6fd0 #1560a8 #0a2a60"))
    for x, y, size in art.scatter(26, 68, 99):
        art.fill(oval(x, y, 3 + 4 * size, 0.8), "#7fdcf0", 0.55)
    for row, y in enumerate(range(66, 92, 4)):
        art.fill(oval(25 + (-1) ** row * 2, y, 13 - 1.5 * row, 1), "#ffe9a0", 1 - row / 10)
    art.fill(polygon("70,21 -5,4 -5,27"), "#fff3b8", 0.42, 0.8)
    art.fill(polygon("70,21 105,12 105,27"), "#fff3b8", 0.42, 0.8)
    rock = polygon("42,100 48,88 54,85 57,76 66,72 84,72 100,68 100,100")
    art.fill(rock, fade("46,80 100,100", "#a85a68 #4d2f5c #1a1638"))
    art.fill(polygon("57,77 66,80 62,90 54,86"), "#d8857a", 0.7)
    art.fill(polygon("72,86 84,82 80,97 68,100"), "#7a4670", 0.7)
    art.fill(blob("53,79 60,71 100,65 108,79 84,81 70,77"), fade("55,0 100,0", "#9ccf5a #1f7a5c"))
    art.fill(oval(45, 96, 8, 1.6), "#e8fbff", 0.9)
    tower = polygon("64,28 76,28 80,75 60,75")
    art.fill(tower, fade("62,0 80,0", "#fffaf0 #ffeede #a99ac8"))
    for top in (34, 50, 66):
        art.fill(within(tower, box(0, top, 100, top + 8)), fade("62,0 80,0", "#ff5a4f #9a1f4d"))
    art.fill(oval(70, 21, 10), "#ffe680", 0.8, 3)
    art.fill(box(65, 16, 75, 26), "#ffd23f")
    art.fill(oval(70, 21, 3.2), "#ffffff")
    art.fill(box(61, 25.5, 79, 28.5), "#231c48")
    art.fill(polygon("62,16.5 70,7 78,16.5"), fade("62,0 78,0", "#ff5a4f #9a1f4d"))
    art.fill(box(68, 44, 71.5, 48.5), "#2b2560")
    art.fill(box(67.5, 68, 72.5, 75), "#231c48")
    art.fill(box(81, 63, 95, 73), fade("81,0 95,0", "#ffe9d6 #b9a6d0"))
    art.fill(polygon("79,64 84,56 93,56 97,64"), "#c2334f")
    art.fill(box(86, 66, 90, 70), "#ffb62e")
    art.fill(polygon("13,67 13,85 3,85"), "#fffaf0")
    art.fill(polygon("14.5,71 14.5,85 22,85"), "#ff6b57")
    art.fill(polygon("2,86.5 23,86.5 19,91 6,91"), "#231c48")
    return art


def balloons() -> Canvas:
    art = Canvas("#1668d8 #4db4f5 #c8f0f5 #fff0c0", "#8a7ff0 #f0b0e0 #ffdcb0 #ffc070", 76)
    art.fill(oval(88, 62, 14), "#fffbd0", 0.9, 4)
    art.fill(oval(88, 62, 7), "#ffffff")
    for x, y, size in ((8, 13, 6), (66, 8, 4.5), (62, 58, 5), (93, 41, 4)):
        art.cloud(x, y, size, fade(f"0,{y - size} 0,{y + size}", "#ffffff #ffffff #c5d2f5"))
    peaks = polygon("0,66 10,56 22,69 34,63 50,73 68,64 80,72 100,66 100,100 0,100")
    art.fill(peaks, fade("0,60 100,80", "#5f78d0 #b58ad0 #f0a0a0"))
    art.fill(polygon("4.5,61.5 10,56 15,61.5 11,60.5 8,63"), "#ffffff")
    art.fill(ridge(77, 3, 13, 1), fade("0,0 100,0", "#1f9a8a #6cc45f #e8d552"))
    art.fill(blob("56,78 62,79 56,85 76,91 70,104 40,104 56,92 44,85"), "#7fd8ff")
    art.fill(blob("-20,110 -10,80 24,82 50,100 50,110"), fade("0,84 40,100", "#a5dc50 #1c8048"))
    art.fill(blob("66,110 72,90 96,82 120,90 120,110"), fade("70,100 100,84", "#c2489a #ffb040"))
    for x, foot, height in ((6, 97, 18), (16, 100, 13), (72, 84, 9), (94, 99, 14)):
        art.pine(x, foot, height, "#0e5548", "#22805a")
    art.fill(box(26, 87, 35, 93), "#fff6e0")
    art.fill(polygon("24,87.5 30.5,81 37,87.5"), "#e0403f")

    def balloon(x: float, y: float, r: float, colours: str) -> None:
        def envelope(share: float) -> Shape:
            turns = [math.radians(degrees) for degrees in range(-35, 216, 5)]
            dome = [(x + share * r * math.cos(t), y - r * math.sin(t)) for t in turns]
            neck = share * r * 0.24
            return polygon([*dome, (x - neck, y + 1.32 * r), (x + neck, y + 1.32 * r)])

        for side in (-1, 1):
            rope = x + side * r * 0.17
            art.fill(box(rope - r * 0.025, y + r, rope + r * 0.025, y + 1.6 * r), "#5a3828")
        art.fill(box(x - r * 0.2, y + 1.52 * r, x + r * 0.2, y + 1.8 * r), "#8a4a22")
        art.fill(box(x - r * 0.23, y + 1.5 * r, x + r * 0.23, y + 1.59 * r), "#e0a050")
        for share, colour in zip((1, 0.8, 0.52, 0.19), colours.split(), strict=True):
            art.fill(envelope(share), colour)
        shade = without(oval(x, y, 2 * r), oval(x + 0.35 * r, y - 0.25 * r, 1.08 * r))
        blurred = shade.filter(ImageFilter.GaussianBlur(r * UNIT / 5))
        art.fill(within(blurred, envelope(1)), "#401860", 0.42)
        art.fill(oval(x + 0.4 * r, y - 0.5 * r, 0.26 * r), "#ffffff", 0.5, r / 7)

    balloon(37, 30, 23, "#f0304f #ff8a24 #ffd633 #fff8e0")
    balloon(79, 26, 12, "#0f9fb0 #f5fff8 #14c0a8 #2a4fc0")
    balloon(10, 42, 6.5, "#8a3fe0 #ff7fc0 #8a3fe0 #ffe066")
    return art


def fox() -> Canvas:
    art = Canvas("#0c3550 #126a78 #35a88a #c8dc70", "#55389a #2f62b0 #2aa0b0 #7fe0c0")
    art.fill(oval(50, 34, 30), "#d8ffd8", 0.5, 8)
    art.fill(oval(50, 32, 25), fade("30,10 70,50", "#fffbd8 #ffe090"))
    for x, y, size in ((44, 15, 3), (57, 20, 2), (52, 11, 1.4)):
        art.fill(oval(x, y, size), "#f0d088")
    art.stars(12, 30)
    for x, foot, height in ((4, 78, 52), (16, 82, 34), (95, 70, 44)):
        art.pine(x, foot, height, "#0a3f4f", "#16707a")
    art.fill(ridge(86, 2, 12, 0), fade("0,0 100,0", "#1a6a48 #6aa83f #125a58"))
    tail = blob("56,104 92,102 102,74 88,50 88,50 76,68 78,84 56,88")
    art.fill(tail, fade("70,100 96,60", "#b03a1e #ff8a2e"))
    art.fill(within(tail, polygon("70,40 70,70 82,66 86,74 91,66 100,72 100,40")), "#fff5e5")
    art.fill(blob("34,54 66,54 76,100 76,112 24,112 24,100"), fade("26,0 74,0", "#ff8a2e #b03a1e"))
    art.fill(
        polygon("35,64 65,64 62,82 56,86 50,99 44,86 38,82"), fade("0,68 0,92", "#c8a8b0 #fff")
    )
    for side, fur, pale in ((1, "#ff9535", "#fffaf0"), (-1, "#e8641f", "#ecdcdc")):

        def half(text: str, side: int = side) -> Shape:
            return polygon([(50 + side * (x - 50), y) for x, y in points(text)])

        art.fill(half("21,9 43,27 25,42"), fur)
        art.fill(half("21,9 30,16.4 22.3,20"), "#35203a")
        art.fill(half("25.5,20 36,29 27.5,35"), "#7a2f3f")
        art.fill(half("50,25 38,26 26,35 16,54 34,67 45,75 50,76"), pale)
        art.fill(half("50,25 38,26 26,35 18,50 32,51 42,58 46,71 50,71"), fur)
        art.fill(half("50,25 42,25.6 46,50 48,70 50,70"), "#ffc070", 0.4)
        art.fill(oval(50 - side * 12.5, 47, 4.2, 3, side * 25), "#2a1830")
        art.fill(oval(49 - side * 12.5, 46, 1.1), "#ffffff")
    art.fill(blob("43,67 57,67 50,78"), "#2a1830")
    for x, y, angle, dark, lit in (
        (2, 100, -62, "#c8283f", "#ff5a4a"),
        (10, 102, -30, "#e89a1a", "#ffd040"),
        (-2, 0, 28, "#d8551f", "#ff9a30"),
        (102, 2, 150, "#d83f6a", "#ff8090"),
        (102, 12, 128, "#e8a020", "#ffd858"),
    ):
        art.frond(x, y, 19, angle, dark, lit)
    art.fill(box(17.5, 80, 21, 89), "#fff0dc")
    art.fill(within(oval(19, 82, 7), box(0, 0, 100, 82)), "#f0354a")
    for x, y in ((16, 79.5), (21, 78)):
        art.fill(oval(x, y, 1.2), "#ffffff")
    return art


def planet() -> Canvas:
    art = Canvas("#0a0c38 #28188a #8a1f90 #e0487a", "#14589a #0c2a68 #140f48 #40187a")
    art.fill(oval(16, 60, 26, 10, -50), "#ff5fb0", 0.5, 6)
    art.fill(oval(68, 6, 24, 8, 15), "#30e0e0", 0.5, 5)
    art.fill(oval(92, 66, 14, 8, -40), "#4f7fff", 0.6, 5)
    art.stars(60, 100)
    art.fill(oval(6, 31, 2.6), fade("4,29 8,33", "#ffd0a0 #d0406a"))
    globe = oval(54, 43, 25)

    def rings(part: Shape) -> None:
        for outer, inner, colours in ((47, 41, "#ff9fd0 #8fe8ff"), (39.5, 32, "#fff0c0 #ffc070")):
            ring = without(
                oval(54, 43, outer, outer * 0.3, -20), oval(54, 43, inner, inner * 0.27, -20)
            )
            art.fill(within(ring, part), fade("10,0 100,0", colours))

    rings(box(0, 0, 100, 100))
    art.fill(globe, "#ffb060", 0.6, 3)
    bands = "#ffe9b0 #ffc060 #ff8a4a #ffdf9a #f0604f #ffb070 #e8607a #ffb080 #d0508a"
    for number, colour in reversed(list(enumerate(bands.split()))):
        band = oval(34 + number * 2.1, -12 + number * 5.6, 70, 39, -20)
        art.fill(globe if number == 8 else within(globe, band), colour)
    night = without(box(0, 0, 100, 100), oval(47, 38, 28)).filter(
        ImageFilter.GaussianBlur(4 * UNIT)
    )
    art.fill(within(night, globe), "#50187a", 0.5)
    rings(polygon("0,62.6 100,26.3 100,100 0,100"))
    art.fill(oval(15, 16, 9), fade("9,9 22,23", "#c8fff0 #30b8c0 #1c4590"))
    art.fill(oval(13, 18, 2.4), "#1c80a0", 0.8)
    art.fill(oval(18, 12, 1.6), "#1c80a0", 0.8)
    art.fill(oval(86, 124, 44), "#70e0ff", 0.9, 2)
    art.fill(oval(86, 124, 42), fade("60,84 96,104", "#8ff0ff #2a8ff0 #1838a0"))
    art.fill(within(oval(86, 124, 42), blob("68,88 82,84 86,92 76,95 72,102 62,98")), "#58d878")
    art.fill(oval(93, 90, 6, 1.5, 10), "#ffffff", 0.9)
    art.fill(leaf(19, 87, 22, 4.5, 148), "#ff6a2a")
    art.fill(leaf(19, 87, 13, 2.8, 148), "#fff07a")
    art.fill(polygon("28,77 15,78 18,86 24,94 32,84"), "#f0354f")
    hull = blob("15,85 30,72 47,69.5 47,69.5 37,84 20,92")
    art.fill(hull, fade("27,76 33,86", "#ffffff #f0f0ff #9098d0"))
    art.fill(within(hull, oval(47, 69.5, 9)), "#f0354f")
    art.fill(oval(31.5, 79.2, 3), "#1f58c0")
    art.fill(leaf(84, 12, 18, 1.2, -25), "#ffffff", 0.7)
    art.fill(oval(84, 12, 2), "#fffbd0")
    return art


def reef() -> Canvas:
    art = Canvas("#b0fff0 #30c8e0 #1585d0 #1c4aa8", "#28b0e8 #1568c8 #283a9a #301f70")
    for ray in ("4,0 14,0 34,80 14,80", "26,0 32,0 66,70 52,70", "46,0 54,0 100,60 84,64"):
        art.fill(polygon(ray), "#ffffff", 0.2, 1.2)
    art.fill(ridge(88, 2.5, 11, 2), fade("0,0 100,0", "#ffe9a8 #e8b880 #8a6aa0"))
    for x, top, colour in ((5, 44, "#12905f"), (12, 58, "#5fd060"), (95, 48, "#20b890")):
        stem = [(x + 2.5 * math.sin(y / 4 + x), y) for y in range(top, 100)]
        for across, y in stem:
            art.fill(oval(across, y, min(0.6 + (y - top) / 6, 2.4)), colour)

    def coral(x: float, y: float, angle: float, length: float, depth: int) -> None:
        dx, dy = length * math.cos(angle), length * math.sin(angle)
        twig = oval(x + dx / 2, y + dy / 2, length * 0.65, 1 + depth * 0.45, math.degrees(angle))
        art.fill(twig, ("#ffb8d0", "#ff7fae", "#f8508f", "#d0307a")[depth])
        for turn in (-0.55, 0.5) if depth else ():
            coral(x + dx, y + dy, angle + turn, length * 0.76, depth - 1)

    coral(79, 99, -1.6, 11, 3)
    for x, top in ((22, 79), (28, 74), (34, 83)):
        art.fill(box(x - 2.8, top, x + 2.8, 98), fade(f"{x - 3},0 {x + 3},0", "#c88aff #6a35c0"))
        art.fill(oval(x, top, 2.8, 1.4), "#381870")
    star = [(n * math.pi / 5 - 1.3, 3.4 if n % 2 else 9) for n in range(10)]
    art.fill(polygon([(52 + r * math.cos(t), 90 + r * math.sin(t)) for t, r in star]), "#f03f3f")
    art.fill(oval(52, 90, 1.6), "#ffd0a0")
    for x, y, *fin in (
        (82, 43, 9, 14, 0),
        (50, 25, 15, 8, -5),
        (67, 31, 8, 6, 30),
        (60, 60, 9, 6, 35),
    ):
        art.fill(oval(x, y, fin[0] + 1.4, fin[1] + 1.4, fin[2]), "#281838")
        art.fill(oval(x, y, *fin), "#ff8a1f")
    body = blob("12,46 26,24 56,22 76,38 84,38 84,49 76,49 58,65 28,66")
    art.fill(body, fade("0,25 0,64", "#ffb030 #ff7a14 #e04a14"))
    for x, radius, width in ((20, 19, 6), (36, 23, 7.5), (62, 16, 4)):
        for rim, paint in ((1.3, "#281838"), (0, fade("0,30 0,66", "#fff #fff #b8d0f0"))):
            band = without(oval(x, 44, radius + rim, 36), oval(x, 44, radius - width - rim, 36))
            art.fill(within(within(band, body), box(x, 0, 100, 100)), paint)
    art.fill(oval(45, 53, 7, 4.6, 35), "#281838")
    art.fill(oval(44.2, 52.3, 6.2, 3.8, 35), "#ffa028")
    art.fill(oval(25, 41, 4.2), "#ffffff")
    art.fill(oval(24.4, 41.2, 2.7), "#181030")
    art.fill(oval(20, 50.5, 3.2, 0.9, 20), "#8a2418")
    for x, y, size in ((11, 33, 2), (15, 22, 3), (9, 10, 4)):
        art.fill(oval(x, y, size), "#ffffff", 0.9)
        art.fill(oval(x + 0.3, y + 0.3, size - 1), "#58d0e8")
    for x, y in ((72, 9), (88, 16), (56, 7), (48, 74)):
        art.fill(polygon([(x + 3, y), (x + 8, y - 3), (x + 8, y + 3)]), "#ffb820")
        art.fill(oval(x, y, 5, 3), "#ffe83f")
        art.fill(oval(x - 2.5, y - 0.5, 0.9), "#181030")
    return art


def toucan() -> Canvas:
    art = Canvas("#18a098 #58d0a0 #b8e880 #3fa860", "#fff0a0 #ffd890 #ff9f90 #b058a8")
    art.fill(oval(52, 42, 30), "#fffde0", 0.6, 6)
    for x, y, length, angle, dark, lit in (
        (-4, -4, 38, 30, "#0a5a50", "#14876a"),
        (-6, 22, 28, 20, "#0f7058", "#35b060"),
        (-6, 70, 32, -42, "#0a5058", "#108a80"),
        (104, -4, 30, 152, "#2f9040", "#85cc40"),
        (106, 70, 30, 208, "#14876a", "#50c070"),
        (-4, 104, 30, -38, "#083f48", "#0f7058"),
        (104, 104, 34, 212, "#184a70", "#1f8a8a"),
        (62, 108, 26, 262, "#2f9040", "#9ad848"),
    ):
        art.frond(x, y, length, angle, dark, lit)
    art.fill(blob("26,72 42,76 36,104 20,104"), fade("20,0 40,0", "#34407a #12122a"))
    art.fill(oval(37, 80, 6, 7), "#f0304f")
    art.fill(polygon("0,81 50,76 100,70 100,76 52,83 0,89"), fade("50,75 51,85", "#c08048 #5a3020"))
    art.fill(
        blob("26,16 52,14 56,40 58,62 42,80 18,80 18,50"), fade("18,0 56,0", "#2c3468 #101024")
    )
    art.fill(blob("33,23 52,20 58,46 52,62 36,52"), "#f0304f")
    art.fill(blob("32,22 52,18 58,42 52,57 35,49"), fade("0,24 0,54", "#fff8b0 #ffd820"))
    art.fill(leaf(27, 42, 38, 7.5, 98), fade("0,44 0,78", "#5068c0 #1c2050"))
    beak = blob("49,19 49,19 70,14 90,24 94,44 94,44 80,37 51,38 51,38")
    art.fill(beak, fade("52,0 88,0", "#a0e030 #ffd820 #ff8a14 #ff6014"))
    art.fill(
        within(beak, polygon("48,30 76,29 94,42 94,50 48,50")), fade("50,0 84,0", "#20b8d0 #f07018")
    )
    art.fill(within(beak, oval(96, 36, 13, 20)), "#d0184f")
    art.fill(within(beak, polygon("48,29.3 76,28.3 92,39 76,29.8 48,30.8")), "#501830")
    art.fill(polygon("48,18.5 51,18.3 53,38 50,38"), "#101024")
    art.fill(oval(42, 28, 4.6), "#30b8f0")
    art.fill(oval(42, 28, 2.7), "#101024")
    for x in (38, 46):
        art.fill(oval(x, 77.5, 2.2, 3.6), "#58a8f0")
    for side in (-1, 1):  # a butterfly
        art.fill(oval(72 + side * 4, 50, 4.4, 3, -side * 40), "#2f7ff0")
        art.fill(oval(72 + side * 3, 55, 3, 2.2, side * 45), "#8a50f0")
    art.fill(oval(72, 52.5, 0.9, 4), "#101024")
    art.flower(77, 71, 5, "#ff3f80", "#ffe860")
    art.flower(9, 76, 3.8, "#fff8f0", "#ffa820")
    art.flower(48, 93, 3.2, "#ff8a24", "#fff0a0")
    return art


def aurora() -> Canvas:
    art = Canvas("#080c38 #0f3068 #14708a #58c8b0", "#48187a #30248a #5a48b0 #e890c0", 66)
    art.stars(36, 50)
    for level, phase, height, line in (
        (24, 2.2, 20, "#40b8ff #ff58d0"),
        (34, 0, 22, "#50ff90 #50f0ff"),
    ):
        paint = fade("10,0 100,0", line)
        for reach, strength, blur in ((1, 0.4, 2.5), (0.5, 0.55, 1.4), (0.16, 0.9, 0.6)):
            hem = [(x, level + 8 * math.sin(x / 14 + phase) - x / 12) for x in range(-6, 107)]
            top = [(x, y - height * reach * (1 + 0.3 * math.sin(x / 1.4))) for x, y in hem]
            art.fill(polygon(hem + top[::-1]), paint, strength, blur)
    for x, y, half in ((88, 48, 24), (12, 50, 24), (52, 38, 32)):
        peak = polygon([(x - half, 72), (x, y), (x + half, 72)])
        art.fill(peak, fade(f"0,{y} 0,72", "#ffffff #b8e0f5 #4f80c0"))
        shade = [(x, y), (x - 2, y + 9), (x + 4, y + 14), (x, y + 22), (x + 6, 72), (x + half, 72)]
        art.fill(polygon(shade), fade(f"0,{y} 0,72", "#8088e0 #283080"))
    for x, height in ((28, 9), (34, 12), (40, 7)):
        art.pine(x, 72, height, "#123a60", "#1f6078")
    art.fill(leaf(75, 36, 14, 0.9, -150), "#ffffff", 0.8)
    art.fill(oval(75, 36, 1.3), "#ffffff")
    art.fill(box(0, 71, 100, 100), fade("0,70 24,108", "#40e0b0 #1878a0 #182868"))
    for x, y, size in art.scatter(16, 73, 98):
        art.fill(oval(x, y, 4 + 4 * size, 0.8), "#90ffd8", 0.55)
    bank = blob("34,110 42,90 62,80 104,74 120,110")
    art.fill(bank, fade("50,84 100,100", "#f5fbff #b0c0f0 #6860b8"))
    art.fill(blob("-12,110 -8,86 14,90 28,110"), fade("0,88 16,102", "#d0f5f5 #5888c8"))
    for x, foot, height in ((6, 95, 34), (17, 100, 19), (94, 88, 32)):
        art.pine(x, foot, height, "#08203a", "#145a60")
    art.fill(oval(69, 92, 13, 4), "#ffd060", 0.8, 1.5)
    art.fill(box(76, 62, 80, 72), "#50304a")
    art.fill(polygon("57,89 57,76 70,66 83,76 83,89"), fade("57,0 83,0", "#f04a40 #a01f3f"))
    art.fill(polygon("53,77 70,62 87,77 84,79 70,67.5 56,79"), "#ffffff")
    for window in ((60.5, 79, 66.5, 85), (72, 79, 78, 89), (68, 72, 72, 76)):
        art.fill(box(*window), "#ffdf60")
    art.fill(without(oval(13, 9, 6), oval(16, 7.5, 5.2)), "#fff5c8")
    return art


PICTURES: tuple[Callable[[], Canvas], ...] = (
    lighthouse,
    balloons,
    fox,
    planet,
    reef,
    toucan,
    aurora,
)


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for paint in PICTURES:
        image = paint().image
        for size, suffix in ((SMALL, "png"), (LARGE, "jpg")):
            saved = image.resize(size, Image.Resampling.LANCZOS)
            saved.save(FOLDER / f"{paint.__name__}.{suffix}", optimize=True, quality=84)
        if paint is reef:  # raw pixels, so that the home screen needs no Pillow
            strip = (0, 13 * UNIT, 100 * UNIT, 73 * UNIT)
            card = image.resize(CARD, Image.Resampling.BOX, strip)
            (FOLDER / "card.rgb").write_bytes(card.tobytes())


if __name__ == "__main__":
    main()
