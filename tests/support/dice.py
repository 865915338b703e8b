def loaded(*faces):
    """A die that shows these faces, one after another."""
    coming = iter(faces)
    return lambda _sides: next(coming)
