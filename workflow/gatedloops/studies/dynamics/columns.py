"""Where an NWB file keeps what the analysis needs."""

from pydantic import ConfigDict

from gatedloops.schema import Settings


class TrialColumns(Settings):
    """Of the trials table. `delay` holds each delay's length, or the time at which it ends."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    onset: str
    delay: str
    rule: str | None
