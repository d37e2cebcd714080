"""The version, as a literal: a project's copy of the library may differ from the installed one."""

VERSION = "0.3.0"
