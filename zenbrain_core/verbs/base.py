"""What all of the coordinator's methods share."""

from zenbrain_core.engine import Engine


class Verbs:
    """A group of methods. Each checks its arguments and hands the work to the engine."""

    engine: Engine
