"""Dialogs and lists, made of Textual's own widgets."""
