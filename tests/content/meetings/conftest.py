from tests.exchange.conftest import ask, brain, clock, home, process, write, zenbrain

__all__ = ["ask", "brain", "clock", "home", "process", "write", "zenbrain"]
