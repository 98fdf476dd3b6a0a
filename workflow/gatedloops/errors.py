class InputError(ValueError):
    """A fault in settings, data or stored files. The message alone tells the user what to do."""
