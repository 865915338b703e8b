"""Written roles in and out: `planning.plan_import`, `importing.import_roles` and `exporting.role_table`."""
