"""Show every drawing of a file in art/: `python tools/art_sheet.py dungeon sheet.png`."""

import sys

from PIL import Image, ImageDraw

from tuigrid.ui.board.pixels.sheet import Sheet, use
from tuigrid.ui.board.tiles import Scale

COLUMNS, SIDE, SPAN = 12, 100, {"tanks": 2.4}
UNSEEN = ("<filter", "<linearGradient", "<radialGradient")


def main(name: str, path: str) -> None:
    sheet, shared, span = Sheet(name), Sheet("shared").drawings, SPAN.get(name, 1.2)
    own = (each for each in sheet.drawings.items() if name == "shared" or each[0] not in shared)
    names = [drawing for drawing, svg in own if not svg.startswith(UNSEEN)]
    image = Image.new("RGB", (COLUMNS * SIDE, -(-len(names) // COLUMNS) * (SIDE + 12)), "#4a4450")
    outline = 'stroke="#120e1c" stroke-width="3"' if name == "dungeon" else ""
    for number, drawing in enumerate(names):
        svg = f"<g {outline}>{use(drawing, 0x7FB069)}</g>"
        picture = sheet.draw(Scale(*[int(SIDE / span)] * 2), svg, span=span)
        x, y = number % COLUMNS * SIDE, number // COLUMNS * (SIDE + 12)
        image.paste(picture, (x, y), picture)
        ImageDraw.Draw(image).text((x + 4, y + SIDE - 2), drawing)
    image.save(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
