"""One file for each command. Each has a `SUMMARY`, `add_arguments(parser)` and `run(arguments)`.

The models' libraries are imported inside `run`, after the inputs are read, so that `--help` and mistakes are instant.
"""
