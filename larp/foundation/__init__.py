"""The basics that need no database: settings, the clock, refusals, translation, text, files and the log."""
