"""What an event's writers make: pages, ties and scenes; and what players send them: pitches and letters."""
