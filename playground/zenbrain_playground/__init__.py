"""The ZenBrain playground: a Panel app on the public API of `zenbrain_core`."""
