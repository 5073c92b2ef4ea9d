"""The system's own clipboard. Many terminals, and tmux, ignore a request to fill it."""


def copy_to_system(text: str) -> bool:
    """Copy to the system's clipboard. Returns False where there is none, as over SSH."""
    import pyperclip

    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError, UnicodeError):
        return False
    return True


def has_system_clipboard() -> bool:
    import pyperclip

    return bool(pyperclip.determine_clipboard()[0])  # its stand-in for none is false
