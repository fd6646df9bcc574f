"""Agents: the interface, and the built-in ones."""

BUILT_IN = {
    "vlm": f"{__name__}.vlm:VlmAgent",
    "reference": f"{__name__}.scripted:Reference",
    "sloppy": f"{__name__}.sloppy:Sloppy",
    "noop": f"{__name__}.scripted:Noop",
}
