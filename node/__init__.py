"""The program: everything that touches the world."""

__all__: list[str] = []
