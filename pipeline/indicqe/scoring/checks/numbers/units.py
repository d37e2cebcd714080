"""Units of measurement, and whether two measurements are equal after conversion."""

from typing import NamedTuple

# Conversions between systems are rounded.
_TOLERANCE = 0.08


class Unit(NamedTuple):
    dimension: str
    factor: float
    is_metric: bool = True
    offset: float = 0.0


UNITS = {
    "mass-microgram": Unit("mass", 1e-6),
    "mass-milligram": Unit("mass", 1e-3),
    "mass-gram": Unit("mass", 1),
    "mass-kilogram": Unit("mass", 1e3),
    "mass-tonne": Unit("mass", 1e6),
    "mass-pound": Unit("mass", 453.6, is_metric=False),
    "volume-milliliter": Unit("volume", 1e-3),
    "volume-liter": Unit("volume", 1),
    "length-millimeter": Unit("length", 1e-3),
    "length-centimeter": Unit("length", 1e-2),
    "length-meter": Unit("length", 1),
    "length-kilometer": Unit("length", 1e3),
    "length-inch": Unit("length", 0.0254, is_metric=False),
    "length-foot": Unit("length", 0.3048, is_metric=False),
    "length-mile": Unit("length", 1609.3, is_metric=False),
    "duration-second": Unit("duration", 1 / 3600),
    "duration-minute": Unit("duration", 1 / 60),
    "duration-hour": Unit("duration", 1),
    "duration-day": Unit("duration", 24),
    "duration-week": Unit("duration", 168, is_metric=False),
    "duration-month": Unit("duration", 730, is_metric=False),
    "duration-year": Unit("duration", 8760, is_metric=False),
    "digital-kilobyte": Unit("digital", 1e3),
    "digital-megabyte": Unit("digital", 1e6),
    "digital-gigabyte": Unit("digital", 1e9),
    "digital-terabyte": Unit("digital", 1e12),
    "temperature-celsius": Unit("temperature", 1),
    "temperature-fahrenheit": Unit("temperature", 5 / 9, is_metric=False, offset=32),
    **{currency: Unit("currency", float("nan")) for currency in ("INR", "USD", "EUR", "GBP")},
}


def is_conversion(value: float, unit: str, other_value: float, other_unit: str) -> bool:
    """Return whether `value` in `unit` equals `other_value` in a different `other_unit`."""
    first, second = UNITS[unit], UNITS[other_unit]
    if unit == other_unit or first.dimension != second.dimension:
        return False
    amount = (value - first.offset) * first.factor
    other_amount = (other_value - second.offset) * second.factor
    tolerance = 1e-9 if first.is_metric and second.is_metric else _TOLERANCE
    return abs(amount - other_amount) <= tolerance * max(abs(amount), abs(other_amount))
