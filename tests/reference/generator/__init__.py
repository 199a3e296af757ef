"""Computes the reference values; ../README.md describes them."""
