"""Typed views of the options that a run stored, whichever release made it."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError, WrapValidator

from ..errors import RecordError


def _unset_if_unknown(value: object, validate: Any) -> Any:
    try:
        return validate(value)
    except ValidationError:
        return ""


# For an option that changes no verdict: a later release may have more choices.
_LENIENT = WrapValidator(_unset_if_unknown)


class GateOptions(BaseModel):
    """The options that decide whether a run passes. A false value means that one is unset."""

    model_config = ConfigDict(
        extra="ignore", frozen=True, coerce_numbers_to_str=True, defer_build=True
    )

    gates: list[str] = []
    baseline: str = ""
    baseline_agent: str = ""
    max_drop: str = ""
    allow_other_judge: bool = False

    @classmethod
    def read(cls, options: Mapping[str, object]) -> Self:
        """Leaves out unknown options. Raises RecordError for a known one that makes no sense."""
        try:
            return cls.model_validate({name: value for name, value in options.items() if value})
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            raise RecordError(
                f"run.json has {options[name]!r} for the option {name}, which this release "
                "cannot read. If a later release made the run, upgrade pytest-mobile-agent."
            ) from None

    def gate_options(self) -> "GateOptions":
        """Without the options that a subclass adds."""
        return GateOptions.read(dict(self))

    def over(self, fallback: "GateOptions") -> Self:
        """A copy that takes each option that is unset here from `fallback`."""
        return self.read(dict(fallback) | {name: value for name, value in self if value})


class ReportOptions(GateOptions):
    """The stored options that `pma report` and `pma compare` can replace."""

    rank_by: Annotated[Literal["", "success", "score"], _LENIENT] = ""
    report_lang: Annotated[Literal["", "en", "zh"], _LENIENT] = ""

    @property
    def language(self) -> str:
        return self.report_lang or "en"


class StoredOptions(ReportOptions):
    """All the options that are read back from run.json."""

    agents: list[str] = []
    phones: list[str] = []
    judge_url: str = ""
    judge_model: str = ""
    keep: str = "all"
    shard: str = ""
    rerun: str = ""  # the run whose failures it played
    from_episode: str = ""  # RUN/EPISODE:STEP, which its agents took over

    atomic: bool = False
    from_subtask: int = 1
    popups: int | float = 0
    popup_handler: bool = False
    protocol: str = ""
    elements: str = ""
    look: str = ""
    resolution: tuple[int, int] | None = None
