"""Test complexity claims about Python functions by experiment."""
