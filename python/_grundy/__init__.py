"""The compiled part of `grundy`, which is no part of its interface.

It is a package of its own so that the `grundy` command starts without importing numpy.
"""
