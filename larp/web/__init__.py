"""Pages and the API. Routes are thin: parse, authorise, call a service, present."""
