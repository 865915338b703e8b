"""Reading a rota from a sheet: a row for each shift, a row for each person on one, or a grid of hours and jobs."""
