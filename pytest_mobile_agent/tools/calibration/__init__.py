"""Measuring a judge against mistakes that are known by construction."""
