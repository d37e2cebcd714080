"""A user's git and DVC project, with the layout of this repository.

A project contains a copy of the library, which its stages run and dvc.yaml depends on.
So a commit identifies all the code that produced its results, whatever version is installed.
"""
