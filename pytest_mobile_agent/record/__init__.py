"""Run folders: all that reports, re-judging and gates ever read."""
