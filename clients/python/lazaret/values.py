"""Python's values as the text that the API takes. Nothing here rounds."""

from datetime import date
from decimal import Decimal

Amount = Decimal | int | str
Value = Amount | bool | date | None


def to_text(value: Value) -> str:
    """A float is refused, as it may already have lost a cent. None empties a field."""
    match value:
        case None:
            return ""
        case str():
            return value
        case bool():
            return "true" if value else "false"
        case int():
            return str(value)
        case Decimal() if value.is_finite():
            return format(value, "f")
        case Decimal():
            raise ValueError(f"{value} is not an amount.")
        case date():
            return value.isoformat()
    raise TypeError(f"{value!r} is a {type(value).__name__}. Give a Decimal, an int, a date or text.")
