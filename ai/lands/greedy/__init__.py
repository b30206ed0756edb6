"""The `greedy` baseline: a script of rules of thumb, against which the rungs are measured."""
