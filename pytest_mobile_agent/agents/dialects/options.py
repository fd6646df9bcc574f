"""Options of the dialects that depend on Qwen-VL's resizing."""

from typing import Self

from pydantic import Field, model_validator

from ...specs.model import mistake
from .core import Dialect
from .space import Size, smart_resize


class ResizeOptions(Dialect.Options):
    min_pixels: int = Field(3136, ge=1, description="As the server's image processor has it.")
    max_pixels: int = Field(12845056, ge=784, description="As the server's image processor has it.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min_pixels > self.max_pixels:
            raise mistake(f"'max_pixels' is below 'min_pixels', {self.min_pixels}.", "max_pixels")
        return self

    def resized(self, size: Size) -> Size:
        return smart_resize(size, 28, self.min_pixels, self.max_pixels)
