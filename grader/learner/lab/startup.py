"""Run by each kernel as it starts, so that a cell run too early is explained. It binds no name."""

# A kernel without the course is for the lesson's first cell to deal with.
with __import__("contextlib").suppress(Exception):
    __import__("grader.checking.notebook")
