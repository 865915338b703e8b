"""Getting a place at an event and giving it up: the steps, the waiting list, handovers and walk-ins."""
