"""`pma doctor`."""

from .models import examine_models
from .phones import examine_phones, needed_apps

__all__ = ["examine_models", "examine_phones", "needed_apps"]
