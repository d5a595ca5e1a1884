"""Every source of frames."""
