"""The apps of the virtual phone, in the launcher's order."""

from ..app import App
from .chat import Chat
from .clock import Clock
from .contacts import Contacts
from .maps import Maps
from .messages import Messages
from .settings import Settings

APPS: tuple[type[App], ...] = (Contacts, Messages, Clock, Maps, Chat, Settings)
