"""The list of projects, and an open one."""
