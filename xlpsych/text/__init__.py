"""Everything a user reads: a key and its values, put into English or Japanese when shown."""

from xlpsych.text.language import LANGUAGES, current_language, use_language
from xlpsych.text.message import InputError, Message, Text, cut, say, shortened, translations

__all__ = [
    "LANGUAGES",
    "InputError",
    "Message",
    "Text",
    "current_language",
    "cut",
    "say",
    "shortened",
    "translations",
    "use_language",
]
