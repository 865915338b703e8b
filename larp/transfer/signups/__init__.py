"""Reading people from a table of sign-ups. Pure: a description of the form and a table in, people and problems out."""
