"""Agents that put a general model through several roles for each step."""
