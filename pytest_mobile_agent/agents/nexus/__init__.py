"""Agent-NEXUS: a scheduler that splits a task into subgoals for any step agent."""

from .agent import Nexus

__all__ = ["Nexus"]
