"""Lessons as data: `course.py` reads a game's file of them, and `exercise.py` plays one."""
