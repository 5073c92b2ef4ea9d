"""The pictures that a painter's cells stand for, put together with no terminal in the way."""

from PIL import Image

from tuigrid.ui.board.camera import Camera
from tuigrid.ui.board.pixels.painter import PixelPainter
from tuigrid.ui.graphics.pictures import stretches


def assembled(painter, camera):
    (width, height), image = camera.cell, Image.new("RGBA", camera.room)
    for y in range(camera.rows):
        for x, (character, _, _) in enumerate(painter.cells(y, 0, camera.columns)):
            for picture, row, column, _ in stretches(character.strip()):
                left, top = column * width, row * height
                part = picture.image.crop((left, top, left + width, top + height))
                image.paste(part, (x * width, y * height))
    return image


def afresh(scene, appearance, view):
    """The scene by a new painter, and its camera."""
    painter = PixelPainter(scene, appearance)
    camera = Camera(*view, painter.cell)
    camera.aim(scene, painter.scale(camera.room))
    painter.update(camera)
    return assembled(painter, camera), camera
