"""Carry a callable from the running program to the fresh interpreter that measures it.

Valgrind cannot attach to a running process, and a fork of one that has threads may hang. So the
callable is pickled. That alone would lose whatever the program has done to its modules since it
imported them, such as a fixture's patch. Three processes therefore take part:

1. `survey` imports the modules that the callable needs, and describes them as they are when fresh.
2. `packing`, in the caller, finds the `differences` from those, and pickles them with the callable.
3. `unpacking`, in the worker, imports the same modules and makes the same changes.

An object that a fresh module has too is not copied. It is named by its address in that module.
"""
