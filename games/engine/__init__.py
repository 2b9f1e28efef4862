"""The rules of Fifth Thirds Bank: a state and a move in, a new state and events out.

Everything here is immutable and uses only the standard library.
"""
