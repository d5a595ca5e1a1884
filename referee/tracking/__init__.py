"""Which match events best explain what was seen."""
