"""What an event's writers make: pages and scenes; and what players send them: pitches and letters."""
