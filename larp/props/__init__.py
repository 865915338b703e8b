"""The things that an event needs, who brings them, and the codes on their labels."""
