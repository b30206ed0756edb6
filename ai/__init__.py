"""Bots. They get a seat's view and nothing else."""

__all__: list[str] = []
