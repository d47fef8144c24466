"""The path of a write: screen, analyse, create and store; then edit and erase."""
