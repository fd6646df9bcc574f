"""Judges: the interface, and the built-in ones."""

BUILT_IN = {"rules": f"{__name__}.rules:RulesJudge", "vlm": f"{__name__}.vlm:VlmJudge"}
