"""Keys typed in another script, as the Latin keys in the same places."""

from tuigrid.core.text import narrow

_PLACES = "qwertyuiopasdfghjklzxcvbnm"
# A space stands for a key that has no letter of that script.
_LAYOUTS = {
    "Russian": "йцукенгшщзфывапролдячсмить",
    "Ukrainian": "йцукенгшщзфівапролдячсмить",
    "Greek": " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "Hebrew": "  קראטוןםפשדגכעיחלךזסבהנמצ",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
}
_LATIN = {
    letter: latin
    for layout in _LAYOUTS.values()
    for letter, latin in zip(layout, _PLACES, strict=True)
    if letter != " "
}


def latin_key(character: str) -> str:
    """The character itself, if it is in no layout that is known here."""
    if latin := _LATIN.get(character.lower()):
        return latin.upper() if character.isupper() else latin
    return narrow(character)
