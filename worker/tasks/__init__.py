"""The tasks, a module for each feature. Importing this package names them all."""

from werkzeug.utils import find_modules, import_string

for module in find_modules(__name__):
    import_string(module)
