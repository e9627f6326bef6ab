"""Why a note was set aside, in the author's words."""

from enum import StrEnum


class Reason(StrEnum):
    NOT_BORNE_OUT = "Asked again, the model did not find that the passage says this"
    NO_QUOTE = "No sentence was found that says this"
    MINOR = "It is a passing detail"
    UNCLEAR = "It does not say who or what is meant"
    TOO_LONG = "It is too long to be one fact"
